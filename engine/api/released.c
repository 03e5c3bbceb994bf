/* The constructors that programs built against release 0.1.0 call, with its structs' sizes. The
 * names are in brackets to keep the macros of the same names away. */
#include "recursion.h"

/* Where a struct ended when `field` was its last. Its padding may hold anything, so is left out.
 * The structs that come in arrays ended with no padding. */
#define THROUGH(type, field) (offsetof(type, field) + sizeof((type){0}.field))

#define TRACE_OPTIONS THROUGH(rec_trace_options, max_seconds)

rec_status(rec_puzzle_new_board)(const rec_allocator *allocator, const rec_board *board,
                                 rec_puzzle **puzzle, rec_error *error) {
  return rec_puzzle_new_board_sized(THROUGH(rec_board, lenient), THROUGH(rec_rule, where_count),
                                    THROUGH(rec_direction, square_count),
                                    THROUGH(rec_goal, count_count), allocator, board, puzzle,
                                    error);
}

rec_status(rec_puzzle_new_script)(const rec_allocator *allocator, const rec_script *script,
                                  rec_puzzle **puzzle, rec_error *error) {
  return rec_puzzle_new_script_sized(THROUGH(rec_script, judge), allocator, script, puzzle, error);
}

rec_status(rec_search_new)(const rec_puzzle *puzzle, rec_question question,
                           const rec_options *options, rec_search **search, rec_error *error) {
  return rec_search_new_sized(THROUGH(rec_options, user), puzzle, question, options, search, error);
}

rec_status(rec_trace_population)(const rec_allocator *allocator, const rec_trace_options *options,
                                 uint64_t n, unsigned maturity, rec_trace **trace,
                                 rec_error *error) {
  return rec_trace_population_sized(TRACE_OPTIONS, allocator, options, n, maturity, trace, error);
}

rec_status(rec_trace_palindrome)(const rec_allocator *allocator, const rec_trace_options *options,
                                 rec_bytes text, unsigned flags, rec_trace **trace,
                                 rec_error *error) {
  return rec_trace_palindrome_sized(TRACE_OPTIONS, allocator, options, text, flags, trace, error);
}

rec_status(rec_trace_broken_palindrome)(const rec_allocator *allocator,
                                        const rec_trace_options *options, rec_bytes text,
                                        rec_trace **trace, rec_error *error) {
  return rec_trace_broken_palindrome_sized(TRACE_OPTIONS, allocator, options, text, trace, error);
}

rec_status(rec_trace_countpairs)(const rec_allocator *allocator, const rec_trace_options *options,
                                 rec_bytes text, rec_trace **trace, rec_error *error) {
  return rec_trace_countpairs_sized(TRACE_OPTIONS, allocator, options, text, trace, error);
}

rec_status(rec_trace_solvable)(const rec_allocator *allocator, const rec_trace_options *options,
                               rec_state start, bool aligned, rec_trace **trace, rec_error *error) {
  return rec_trace_solvable_sized(TRACE_OPTIONS, allocator, options, start, aligned, trace, error);
}

rec_status(rec_trace_puzzle)(const rec_allocator *allocator, const rec_trace_options *options,
                             const rec_puzzle *puzzle, rec_trace **trace, rec_error *error) {
  return rec_trace_puzzle_sized(TRACE_OPTIONS, allocator, options, puzzle, trace, error);
}
