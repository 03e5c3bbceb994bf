/* Brings the structs that a caller filled in, at the sizes that its headers gave them, to the sizes
 * that they have in this library. Fields that the caller did not know of become zero. */
#ifndef API_WIDEN_H
#define API_WIDEN_H

#include "base/memory.h"
#include "recursion/puzzle.h"

/* NULL gives all zeros. Refuses a struct from later headers that uses a field unknown here. */
rec_status widen(void *wide, size_t wide_size, const void *given, size_t given_size,
                 rec_error *error);

typedef struct rule_sizes {
  size_t rule, direction;
} rule_sizes;

/* These allocate the copy as one block, which must be freed whether or not they succeed. */
rec_status widen_rules(memory *account, const rec_rule *given, size_t count, rule_sizes sizes,
                       rec_rule **wide, rec_error *error);
rec_status widen_goals(memory *account, const rec_goal *given, size_t count, size_t size,
                       rec_goal **wide, rec_error *error);

#endif
