/* A function call that can be paused in the middle and resumed later. It borrows a thread for its
 * stack, but runs only while its caller waits, so the two share data without locks. */
#ifndef BASE_FIBER_H
#define BASE_FIBER_H

#include "base/memory.h"

typedef struct fiber fiber;

/* The body begins at the first resume. NULL if there is no memory or no thread to be had. */
fiber *fiber_new(memory *account, void (*body)(void *context), void *context);
/* Runs the body until it pauses, which gives true, or returns. */
bool fiber_resume(fiber *self);
/* For the body: waits for the next resume. */
void fiber_pause(fiber *self);
/* The body must have returned. */
void fiber_free(fiber *self, memory *account);

#endif
