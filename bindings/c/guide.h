/* A kept guide: the search that builds one, its bounds, and the option that hands it to a search.
 */
#ifndef BIND_GUIDE_H
#define BIND_GUIDE_H

#include "puzzle.h"

/* Reads `guide` from the checked options at `index`, and pushes it. */
void guide_read_option(lua_State *L, int index, rec_options *options);
void guide_open(lua_State *L);

#endif
