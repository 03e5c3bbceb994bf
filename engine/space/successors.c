#include "space/successors.h"

#include <string.h>

#include "base/store.h"

rec_status successors_grow(const space *within, successors *children, size_t extra) {
  size_t capacity = children->count + extra + children->capacity / 2;
  uint64_t *keys =
      memory_resize(within->memory, children->keys, capacity, within->words * sizeof *keys);
  if (!keys)
    return REC_NO_MEMORY;
  children->keys = keys;
  uint32_t **columns[] = {&children->parents, &children->costs, &children->moves};
  for (size_t i = 0; i < 3; i++) {
    uint32_t *column = memory_resize(within->memory, *columns[i], capacity, sizeof *column);
    if (!column)
      return REC_NO_MEMORY;
    *columns[i] = column;
  }
  children->capacity = capacity;
  return REC_OK;
}

void successors_copy(const space *within, successors *children, size_t to, size_t from) {
  if (to == from)
    return;
  memcpy(children->keys + to * within->words, children->keys + from * within->words,
         within->words * sizeof *children->keys);
  children->parents[to] = children->parents[from];
  children->costs[to] = children->costs[from];
  children->moves[to] = children->moves[from];
}

/* Beyond this many children, hashing beats comparing every pair. */
enum { FEW_CHILDREN = 32 };

rec_status successors_merge_repeats(const space *within, successors *children, size_t first,
                                    bool costed) {
  key_list keys = successors_keys(within, children);
  bool many = keys.count - first > FEW_CHILDREN;
  store seen = many ? store_open(within->memory, within->words, 0) : (store){0};
  rec_status status = REC_OK;
  size_t kept = first;
  for (size_t i = first; i < keys.count && status == REC_OK; i++) {
    size_t twin = 0; /* the place of an equal child, counted from `first` */
    if (many)
      status = store_add(&seen, key_at(keys, i), &twin);
    else
      while (first + twin < kept &&
             !keys_equal(key_at(keys, first + twin), key_at(keys, i), within->words))
        twin++;
    if (first + twin == kept)
      successors_copy(within, children, kept++, i);
    else if (costed && children->costs[i] < children->costs[first + twin])
      successors_copy(within, children, first + twin, i);
  }
  children->count = kept;
  if (many)
    store_close(&seen);
  return status;
}

void successors_free(memory *account, successors *children) {
  memory_free(account, children->keys);
  memory_free(account, children->parents);
  memory_free(account, children->costs);
  memory_free(account, children->moves);
  *children = (successors){0};
}
