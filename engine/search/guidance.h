/* The guide that a task is using: the one in the options, or else the best that it has built. */
#ifndef SEARCH_GUIDANCE_H
#define SEARCH_GUIDANCE_H

#include "search/task.h"

/* Zeroed before use. The estimator is NULL while there is no guide. */
typedef struct guidance {
  const rec_guide *guide;
  rec_guide *own;
  estimator *to_goal;
} guidance;

/* Whether a search may have a guide at all. */
bool guidance_is_possible(const inquiry *shared, const space *within);
/* Takes up the guide in the options, if there is one. */
rec_status guidance_open(guidance *self, task *owner);
/* For a job. Builds a guide of at most that many entries, or as many as memory can spare, if that
 * is an improvement and no guide was given. Running out of memory is no improvement, and no
 * failure. Afterwards the space's estimator must be set again. */
rec_status guidance_improve(guidance *self, task *owner, uint64_t entries, double fewest_positions,
                            bool *improved);
/* The bound on the cost from the start; 0 if there is no guide. */
uint64_t guidance_at_start(const guidance *self, const task *owner);
/* Sets the space's estimator; to none if `self` is NULL. */
void guidance_lend(const guidance *self, space *within);
void guidance_close(guidance *self, task *owner);

#endif
