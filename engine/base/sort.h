/* Sorting numbers. To sort anything else, put its rank in a word's top half and its index below. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include <stdlib.h>

#include "recursion/base.h"

static inline int compare_words(const void *a, const void *b) {
  uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
  return (left > right) - (left < right);
}

static inline void sort_words(uint64_t *words, size_t count) {
  enum { FEW_WORDS = 24 }; /* insertion is several times as fast for these */
  if (count > FEW_WORDS) {
    qsort(words, count, sizeof *words, compare_words);
    return;
  }
  for (size_t i = 1; i < count; i++) {
    uint64_t next = words[i];
    size_t at = i;
    for (; at > 0 && words[at - 1] > next; at--)
      words[at] = words[at - 1];
    words[at] = next;
  }
}

#endif
