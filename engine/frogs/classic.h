/* Classic Frogs and Toads: one row, one gap, steps and single hops forwards, and the swap as goal.
 *
 * This is the one speed-up that is about a particular puzzle. It is recognised by what the rules
 * do, however they are spelled, and whatever the pieces are called. */
#ifndef FROGS_CLASSIC_H
#define FROGS_CLASSIC_H

#include "frogs/search.h"
#include "space/space.h"

/* A step counts as being over both. */
enum { OVER_OTHER, OVER_OWN };

/* How the puzzle's own rules report a move. */
typedef struct frog_spelling {
  const char *name;
  const char *mover; /* NULL if the rule is spelled so as to have none */
  bool leftwards;    /* the order of its squares */
} frog_spelling;

/* A puzzle whose moves are all the classic ones. */
typedef struct classic_puzzle {
  frog_rules rules;
  frog_spelling spellings[FROG_MOVES][2];
} classic_puzzle;

/* A space's `find_solver`. The start is `cells`, which has one gap and a goal with the same
 * creatures; its text has a character for each square. Moves cost the same. */
rec_status classic_find_solver(space *within, const classic_puzzle *puzzle, const uint8_t *cells,
                               size_t size, bool cheapest, solver **found);

#endif
