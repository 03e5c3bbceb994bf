/* A set of Frogs and Toads positions, in constant space for each however long the row is.
 *
 * A position is the cells left of the gap and the cells right of it. Each side is a stack that a
 * move changes only at the top, and stacks are numbered by interning (the stack below, the top
 * cell), so positions share all that they have in common. `ids[i]` numbers the lowest i + 1 cells
 * of a side as it now stands. */
#ifndef FROGS_MEMO_H
#define FROGS_MEMO_H

#include "base/store.h"

typedef struct frog_memo {
  const uint8_t *cells; /* the row that is being searched */
  size_t size;
  store stacks, positions;
  u32_array ids[2]; /* left and right */
} frog_memo;

frog_memo frog_memo_open(memory *account, const uint8_t *cells, size_t size);
void frog_memo_close(frog_memo *memo);

/* To be called whenever the gap has moved. */
static inline void frog_memo_follow(frog_memo *memo, size_t gap) {
  if (memo->ids[0].count > gap)
    memo->ids[0].count = gap;
  if (memo->ids[1].count > memo->size - 1 - gap)
    memo->ids[1].count = memo->size - 1 - gap;
}

/* These concern the row as it now stands. */
rec_status frog_memo_add(frog_memo *memo, size_t gap);
bool frog_memo_has(frog_memo *memo, size_t gap);

#endif
