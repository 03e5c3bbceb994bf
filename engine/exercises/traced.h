/* The exercises' rec_trace_ constructors, for options of today's size. */
#ifndef EXERCISES_TRACED_H
#define EXERCISES_TRACED_H

#include "recursion/trace.h"

rec_status trace_of_population(const rec_allocator *allocator, const rec_trace_options *options,
                               uint64_t n, unsigned maturity, rec_trace **trace, rec_error *error);
rec_status trace_of_palindrome(const rec_allocator *allocator, const rec_trace_options *options,
                               rec_bytes text, unsigned flags, rec_trace **trace, rec_error *error);
rec_status trace_of_broken_palindrome(const rec_allocator *allocator,
                                      const rec_trace_options *options, rec_bytes text,
                                      rec_trace **trace, rec_error *error);
rec_status trace_of_countpairs(const rec_allocator *allocator, const rec_trace_options *options,
                               rec_bytes text, rec_trace **trace, rec_error *error);
rec_status trace_of_solvable(const rec_allocator *allocator, const rec_trace_options *options,
                             rec_state start, bool aligned, rec_trace **trace, rec_error *error);

#endif
