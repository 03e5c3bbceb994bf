/* A key is a position packed into a fixed number of words. Two positions are the same exactly when
 * their keys are. */
#ifndef SPACE_KEYS_H
#define SPACE_KEYS_H

#include "recursion/base.h"

/* Parents are handed over in batches of up to this many, so a result for each fits on the stack. */
enum { BATCH = 256 };

typedef struct key_list {
  uint64_t *first;
  size_t count;
  size_t stride; /* words from one key to the next */
} key_list;

static inline key_list one_key(uint64_t *key) {
  return (key_list){key, 1, 0};
}

static inline uint64_t *key_at(key_list keys, size_t index) {
  return keys.first + index * keys.stride;
}

/* The next batch of a longer list, beginning at `first`. */
static inline key_list keys_batch(key_list keys, size_t first) {
  size_t left = keys.count - first;
  return (key_list){key_at(keys, first), left < BATCH ? left : BATCH, keys.stride};
}

static inline bool keys_equal(const uint64_t *a, const uint64_t *b, size_t words) {
  for (size_t i = 0; i < words; i++)
    if (a[i] != b[i])
      return false;
  return true;
}

#endif
