/* INVARIANT(condition) states what the code itself guarantees, never a check of a caller's input.
 *
 * The test builds of .ci/variant define REC_CHECKED, and stop where one is false. In any other
 * build the condition is compiled but not evaluated, since the engine never aborts. */
#ifndef BASE_INVARIANT_H
#define BASE_INVARIANT_H

#ifdef REC_CHECKED
#include <assert.h>
#define INVARIANT(condition) assert(condition)
#else
#define INVARIANT(condition) ((void)(0 && (condition)))
#endif

#endif
