/* A space cut down to the moves that cheapest solutions can use.
 *
 * A search for the least cost leaves a store of positions, each with its least cost from the start.
 * A move is in the corridor if it joins two of them and costs exactly the difference. So every
 * solution within the corridor is a cheapest one, and the ordinary tasks can count or list them. */
#ifndef SEARCH_CORRIDOR_H
#define SEARCH_CORRIDOR_H

#include "search/task.h"

/* A cost that keeps a stored position out of the corridor. */
#define OUTSIDE_CORRIDOR UINT64_MAX

typedef struct corridor {
  space space; /* borrows from `whole`, and needs no closing */
  space *whole;
  const store *costs; /* by canonical key; the cost is the first word of the value */
} corridor;

/* Cuts down the owner's space, and hands over to the task that answers the question there. */
rec_status corridor_enter(corridor *self, task *owner, const store *costs);

#endif
