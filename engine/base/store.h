/* The one hash set: a list of entries in order of arrival, and an index over the newest of them.
 *
 * An entry is `words` words of key, then a value, `stride` words in all; its id is its place in
 * the list. Entries before `first` are still listed, but forgotten: the index holds the rest.
 *
 * The index is an array of buckets, each one cache line of eight slots that fill from the front
 * and spill into the next bucket. A slot is 0, or 32 bits of the key's hash beside id + 1. A
 * `direct` store, for keys under 2^63 whose ids nobody asks for, keeps the key itself in the slot
 * and so never has to look in the list.
 *
 * To index a large store afresh takes a second or so, which is too long for one step of a game
 * loop. So an owner that is stepped *tends* its store first, which does that work early, and a
 * little at a time. A store that is never tended does it all when it must. */
#ifndef BASE_STORE_H
#define BASE_STORE_H

#include "base/machine.h"
#include "base/memory.h"

#define STORE_ABSENT SIZE_MAX

typedef struct store {
  memory *memory;
  size_t words, stride;
  bool direct;
  bool vectors; /* whether to probe with vector instructions */
  u64_array list;
  size_t count, first;
  uint64_t *slots; /* aligned, within `block` */
  void *block;
  size_t buckets, block_buckets; /* in use, and allocated */
  struct {
    size_t shift, unmoved; /* words: how far the list is moving down, and how many have yet to */
    size_t uncleared;      /* buckets */
    size_t unindexed;      /* the newest entries */
  } backlog;
} store;

/* What becomes of an entry's value when its key arrives again. */
typedef enum store_merge {
  MERGE_NONE,         /* there is no value */
  MERGE_LEAST,        /* one word */
  MERGE_SUM,          /* a number, low word first, that sticks at all ones instead of overflowing */
  MERGE_SUM_AND_LEAST /* such a number, and then one word */
} store_merge;

store store_open(memory *account, size_t words, size_t value_words);
void store_close(store *set);

static inline uint64_t *store_entry(const store *set, size_t id) {
  return set->list.items + id * set->stride;
}

static inline uint64_t *store_value(const store *set, size_t id) {
  return store_entry(set, id) + set->words;
}

static inline uint64_t store_hash(const uint64_t *key, size_t words) {
  uint64_t hash = 0;
  FOR_FEW (i, words) {
    hash = (hash ^ key[i]) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  }
  return hash * 0xD6E8FEB86659FD93U;
}

/* The key's id, or STORE_ABSENT. A direct store gives 0 for any key that it has. */
size_t store_find(const store *set, const uint64_t *key);
/* Gives the key's id. A new key gets the next id, and a value of zero. Not for a direct store. */
rec_status store_add(store *set, const uint64_t *key, size_t *id);
/* Adds whole entries, many at a time, which is several times as fast. */
rec_status store_add_all(store *set, const uint64_t *entries, size_t count, store_merge merge);
/* Starts fetching the memory that finding or adding the key will need. */
void store_prefetch(const store *set, const uint64_t *key);
/* Adds a few keys as store_add does, fetching the memory for all of them at once. */
rec_status store_add_few(store *set, const uint64_t *keys, size_t count, uint32_t *ids);
/* Removes the newest entries, leaving `count`. */
void store_truncate(store *set, size_t count);
/* Forgets the entries before `first`, then drops the oldest `dropped` of them from the list, which
 * lowers every id. The index is sized for `expected` more. */
rec_status store_forget(store *set, size_t first, size_t dropped, size_t expected);
/* The same, but leaves the work to store_tend. */
rec_status store_begin_forgetting(store *set, size_t first, size_t dropped, size_t expected);

/* Roughly the work that tending would take now, in the units of a search's step. */
size_t store_backlog(const store *set);
/* Uses up *work on that. Unless some is left, the store may only be tended again, or closed. */
rec_status store_tend(store *set, size_t *work);

/* Adds `term` to `sum` as MERGE_SUM does. */
void store_sum(uint64_t *sum, const uint64_t *term, size_t words);

#endif
