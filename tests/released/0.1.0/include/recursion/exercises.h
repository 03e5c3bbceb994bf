/* The classic exercises in recursion. docs/exercises.md gives their definitions.
 *
 * Text is UTF-8, and may hold NUL. No input overflows the C stack. */
#ifndef RECURSION_EXERCISES_H
#define RECURSION_EXERCISES_H

#include "recursion/base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define REC_MAX_MONTH 10000000
#define REC_MAX_MATURITY 12
#define REC_MAX_CREATURES 100000 /* a side */

/* Mongooses in month n: P(0) = 0, P(1..m) = 2, then P(n-1) + P(n-m), where m is the maturity (2 in
 * the exercise). The caller frees the result with rec_big_free. */
REC_API rec_status rec_population(const rec_allocator *allocator, uint64_t n, unsigned maturity,
                                  rec_big **population, rec_error *error);

/* ---- Text ---- */

enum { REC_COUNT_DIGITS = 1, REC_IGNORE_ACCENTS = 2 }; /* flags, to be joined with | */

/* Whether the letters read the same both ways, after case folding and NFC. */
REC_API rec_status rec_palindrome(const rec_allocator *allocator, rec_bytes text, unsigned flags,
                                  bool *is_palindrome, rec_error *error);
/* The version that students debug. Where that crashes, this gives REC_INVALID. */
REC_API rec_status rec_broken_palindrome(const rec_allocator *allocator, rec_bytes text,
                                         bool *is_palindrome, rec_error *error);
/* Adjacent equal characters, not overlapping. A character is a code point after NFC. */
REC_API rec_status rec_countpairs(const rec_allocator *allocator, rec_bytes text, uint64_t *pairs,
                                  rec_error *error);

/* ---- Frogs and Toads ---- */

enum { REC_SPACE, REC_FROG, REC_TOAD };

/* A row of those values, with exactly one space. The squares are the caller's. */
typedef struct rec_state {
  uint8_t *squares;
  size_t size;
} rec_state;

/* These two fill `state->squares`, which needs room for frogs + 1 + toads, or for text.size, and
 * set `state->size`. The text is "|Frog| |Toad|", at either width, or "F_T". */
REC_API rec_status rec_make_state(size_t frogs, size_t toads, rec_state *state, rec_error *error);
REC_API rec_status rec_parse_state(rec_bytes text, rec_state *state, rec_error *error);
/* For a state that was filled in by hand. */
REC_API rec_status rec_check_state(rec_state state, rec_error *error);

/* The index of the space; `state.size` if there is none. */
REC_API size_t rec_find_space(rec_state state);
/* False off the board. */
REC_API bool rec_is_frog(rec_state state, size_t index);
REC_API bool rec_is_toad(rec_state state, size_t index);
REC_API bool rec_is_win(rec_state state);
/* Moves the creature at `index` into the space, in place. An illegal move changes nothing. */
REC_API rec_status rec_move_creature(rec_state state, size_t index, rec_error *error);
/* Returns the length of the text, which is written, with a final NUL, only if `room` is more than
 * that. `aligned` makes the space as wide as a creature. */
REC_API size_t rec_format_state(rec_state state, bool aligned, char *text, size_t room);

/* Finds the first solution of the exercise's depth-first search, in time proportional to its
 * length. Make it, step it until it is done, read the solution backwards, and free it. */
typedef struct rec_solver rec_solver;

REC_API rec_status rec_solver_new(const rec_allocator *allocator, rec_state start,
                                  rec_solver **solver, rec_error *error);
/* Tries about `work` moves; UINT64_MAX runs to the end. */
REC_API rec_status rec_solver_step(rec_solver *solver, uint64_t work, bool *done, rec_error *error);
REC_API bool rec_solver_solved(const rec_solver *solver);
/* Gives the solution's states, from the last to the start, and then returns false. Each is for
 * reading only, and lasts until the next call. */
REC_API bool rec_solver_previous(rec_solver *solver, rec_state *state);
REC_API void rec_solver_free(rec_solver *solver);

#ifdef __cplusplus
}
#endif
#endif
