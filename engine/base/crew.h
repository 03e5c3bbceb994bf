/* Threads that share out the parts of a job with the thread that calls them. */
#ifndef BASE_CREW_H
#define BASE_CREW_H

#include "base/memory.h"

typedef struct crew crew;
typedef void (*crew_job)(void *context, unsigned part);

/* A crew for jobs of `parts` parts, which shares `account` until it is freed. It makes do with
 * as many threads as the system grants, perhaps only the caller's: so no part may wait for another.
 * NULL if memory ran out. */
crew *crew_new(memory *account, unsigned parts);
/* Returns when every part is done. */
void crew_run(crew *team, crew_job job, void *context);
void crew_free(crew *team);

#endif
