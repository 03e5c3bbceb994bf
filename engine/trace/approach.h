/* Telling a recursion that is merely long from one that is endless. */
#ifndef TRACE_APPROACH_H
#define TRACE_APPROACH_H

#include "base/memory.h"

/* Whether the arguments of three successive calls, as text, are on their way somewhere: a whole
 * number among them is closing in on zero or on another, by equal steps, and will not have got
 * there after `steps` more. So it is true of
 * sum(52), sum(51), sum(50) and of count(7, 90), count(8, 90), count(9, 90). */
bool arguments_approach(const rec_bytes texts[3], size_t steps);

#endif
