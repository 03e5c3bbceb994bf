/* The plain depth-first search of a puzzle, as a definition that can be traced. */
#ifndef TRACE_PUZZLE_SEARCH_H
#define TRACE_PUZZLE_SEARCH_H

#include "trace/log.h"

/* rec_trace_puzzle, for options of today's size. */
rec_status trace_of_puzzle(const rec_allocator *allocator, const rec_trace_options *options,
                           const rec_puzzle *puzzle, rec_trace **trace, rec_error *error);

typedef rec_status show_position(void *user, rec_bytes position, caption *shown);

/* For a trace made by rec_trace_puzzle, whose positions are otherwise shown as quoted text. */
void trace_show_positions_by(rec_trace *trace, show_position *show, void *user);

#endif
