/* A way to one solution that a space has worked out for itself, with no search of its keys. The
 * solution is the first in move order. */
#ifndef SPACE_SOLVER_H
#define SPACE_SOLVER_H

#include "recursion/search.h"

typedef struct solver {
  /* Does about `work` positions' work, and updates the fields below. */
  rec_status (*step)(struct solver *self, size_t work);
  void (*close)(struct solver *self);
  uint64_t visited, depth;
  bool done;
  rec_route *route; /* once done: the solution, for the caller to take, or NULL if there is none */
} solver;

#endif
