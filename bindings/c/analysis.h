/* The starts of an analysis, and the questions that a finished one answers. */
#ifndef BIND_ANALYSIS_H
#define BIND_ANALYSIS_H

#include "puzzle.h"

/* Reads `starts` from the checked options at `index`. Pushes what they point to, or nil. */
void analysis_read_starts(lua_State *L, int index, const puzzle_handle *puzzle,
                          rec_options *options);
void analysis_open(lua_State *L);

#endif
