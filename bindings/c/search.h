/* The search userdata, whose handle's object is a rec_search and whose parent is its puzzle. */
#ifndef BIND_SEARCH_H
#define BIND_SEARCH_H

#include "puzzle.h"
#include "search/search.h"

#define SEARCH_TYPE "recursion.search"

/* The user values of a search. The last is for anything else that it must keep alive. */
enum {
  PUZZLE_SLOT = 1,
  PROGRESS_SLOT,
  STARTS_SLOT,
  GUIDE_SLOT,
  KEPT_SLOT,
  SEARCH_SLOTS = KEPT_SLOT
};

/* Pushes a new search of the puzzle at `puzzle_index`. The request's options are read from the
 * checked table at `options_index`. Both count from the bottom of the stack. */
handle *search_push(lua_State *L, int puzzle_index, int options_index, search_request request);

#endif
