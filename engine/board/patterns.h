/* The fast way to make moves, for keys of a few words: each instance compiled to masks.
 *
 * A pattern fits if (key & mask) == value, and its child is key ^ flip. That is the whole of a
 * plain pattern. One with variables left in it also has tests, on single fields, and carries, each
 * of which xors one field of the parent into other fields of the child. */
#ifndef BOARD_PATTERNS_H
#define BOARD_PATTERNS_H

#include "board/board.h"

enum {
  MAX_PATTERN_WORDS = 4,
  SPARE_PATTERNS = 4 /* a vector may reach this far past the last pattern, or child */
};

typedef struct field_test {
  uint32_t spot, twin; /* the two fields must be equal */
  symbol_set allowed;
} field_test;

typedef struct field_carry {
  uint32_t spot;
  uint64_t targets[MAX_PATTERN_WORDS]; /* the lowest bit of each field that it is xored into */
} field_carry;

typedef struct pattern_extra {
  uint32_t placing, cost;
  uint32_t first_test, test_count, first_carry, carry_count;
} pattern_extra;

/* Patterns are sorted into lists by the top bit of the field where they need the anchor, with a
 * last list for those that do not; and within a list, by gain. */
typedef struct patterns {
  const board *board;
  size_t count;
  unsigned gains;                   /* parts to a list */
  uint32_t *starts;                 /* of each part */
  uint64_t *masks, *values, *flips; /* one block, with spare patterns at the end of each */
  pattern_extra *extras;
  ARRAY(field_test) tests;
  ARRAY(field_carry) carries;
  bool may_repeat; /* whether two patterns might give the same child */
  bool one_gap;    /* in every position that they will be tried on */
  bool vectors;
} patterns;

typedef struct pattern_plan {
  bool backward, one_gap;
  const uint8_t *gains; /* of each placing, if max_gain is not 0 */
  unsigned max_gain;
} pattern_plan;

/* Leaves `board` NULL if the rules cannot be compiled this way. */
rec_status patterns_compile(patterns *self, const board *of, memory *account, pattern_plan plan);
void patterns_close(patterns *self, memory *account);

/* ---- kernel.c ---- */

rec_status patterns_expand(const patterns *self, const space *within, key_list parents,
                           move_query query, successors *children);

#endif
