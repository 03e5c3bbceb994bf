/* Switches for tests, which compare each speed-up with the plain route. */
#ifndef SPACE_TUNING_H
#define SPACE_TUNING_H

#include <stdbool.h>

/* bindings/recursion/search.lua names them in the same order. */
typedef enum speedup {
  SPEEDUP_PATTERNS = 1 << 0,
  SPEEDUP_GRADING = 1 << 1,
  SPEEDUP_REVERSIBILITY = 1 << 2,
  SPEEDUP_SYMMETRY = 1 << 3,
  SPEEDUP_LAYERS = 1 << 4,
  SPEEDUP_BOTH_ENDS = 1 << 5,
  SPEEDUP_DEAD_POSITIONS = 1 << 6,
  SPEEDUP_VECTORS = 1 << 7,
  SPEEDUP_PIECE_LISTS = 1 << 8,
  SPEEDUP_DEEPENING = 1 << 9
} speedup;

typedef struct tuning {
  unsigned off; /* speedups */
  bool eager;   /* treat even the smallest search as a large one */
  bool guided;  /* build guides from the start, and give them nearly all the turns */
} tuning;

static inline bool tuning_allows(tuning switches, speedup which) {
  return !(switches.off & which);
}

#endif
