/* The children of positions, both ways, by the fastest means that the rules allow. It knows nothing
 * of goals, and leaves out no move. Once open, it may be used by several threads at once. */
#ifndef MOVES_MOVES_H
#define MOVES_MOVES_H

#include "model/keys.h"
#include "proofs/grading.h"
#include "search/space.h"

typedef struct move_maker move_maker;

/* A zeroed plan gives every move forwards, from any position, on packed keys. */
typedef struct move_plan {
  const key_format *format;
  bool backward;          /* be ready for backward queries too; needs reversal_can_list */
  bool one_gap;           /* every position will have exactly one empty square */
  const grading *grading; /* for queries by gain */
  unsigned off;           /* speedups */
} move_plan;

/* What the plan points to must outlast the maker. Whether or not this works, close *opened. */
rec_status moves_open(const model *of, memory *account, move_plan plan, move_maker **opened);
void moves_close(move_maker *self);

/* Appends to `children`, as a space's `expand` does; `within` lends only its account, its error and
 * the width of its keys. A child's label is the placing of its move's first step. */
rec_status moves_expand(move_maker *self, const space *within, key_list parents, move_query query,
                        brood *children);

#endif
