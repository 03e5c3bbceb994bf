#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/platform/threads.h"

/* Asking the system for its limits reads files, which small jobs should not pay for. */
#define SMALL_ACCOUNT ((size_t)4 << 20)

typedef struct header {
  _Alignas(16) size_t size; /* of the whole block, this header included */
} header;

static void *system_resize(void *user, void *block, size_t old_size, size_t new_size) {
  (void)user, (void)old_size;
  if (new_size > 0)
    return realloc(block, new_size);
  free(block);
  return NULL;
}

memory memory_open(const rec_allocator *allocator) {
  return (memory){.allocator = allocator ? *allocator : (rec_allocator){system_resize, NULL}};
}

size_t memory_limit(memory *account) {
  if (account->limit == 0)
    account->limit = machine_memory() / 2;
  return account->limit;
}

static bool can_afford(memory *account, size_t total) {
  return (account->limit == 0 && total <= SMALL_ACCOUNT) || total <= memory_limit(account);
}

static header *exchange(memory *account, header *old, size_t size) {
  size_t old_size = old ? old->size : 0;
  size_t total = account->used - old_size + size;
  if (size > old_size && !can_afford(account, total))
    return NULL;
  header *block = account->allocator.resize(account->allocator.user, old, old_size, size);
  if (block) {
    block->size = size;
    account->used = total;
  }
  return block;
}

void *memory_resize(memory *account, void *block, size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
    return NULL;
  if (account->lock)
    monitor_enter(account->lock);
  header *resized = exchange(account, block ? (header *)block - 1 : NULL, bytes + sizeof(header));
  if (account->lock)
    monitor_leave(account->lock);
  if (!resized)
    return NULL;
  machine_prefer_huge_pages(resized, resized->size);
  return resized + 1;
}

void *memory_new(memory *account, size_t count, size_t size) {
  void *block = memory_resize(account, NULL, count, size);
  return block ? memset(block, 0, count * size) : NULL;
}

void *memory_copy(memory *account, const void *source, size_t size) {
  char *copy = memory_resize(account, NULL, size + 1, 1);
  if (!copy)
    return NULL;
  if (size > 0)
    memcpy(copy, source, size);
  copy[size] = '\0';
  return copy;
}

void memory_free(memory *account, void *block) {
  if (!block)
    return;
  header *whole = (header *)block - 1;
  monitor *lock = account->lock;
  if (lock)
    monitor_enter(lock);
  account->used -= whole->size;
  account->allocator.resize(account->allocator.user, whole, whole->size, 0);
  if (lock)
    monitor_leave(lock);
}

bool array_grow(memory *account, void *items_address, size_t *capacity, size_t count, size_t extra,
                size_t size) {
  if (extra > PTRDIFF_MAX)
    return false;
  size_t wanted = *capacity + *capacity / 2 + 128 / size;
  if (wanted < count + extra)
    wanted = count + extra;
  void *items;
  memcpy(&items, items_address, sizeof items);
  items = memory_resize(account, items, wanted, size);
  if (!items)
    return false;
  memcpy(items_address, &items, sizeof items);
  *capacity = wanted;
  return true;
}

rec_status bytes_append(memory *account, byte_array *bytes, const void *data, size_t size) {
  if (!array_reserve(account, bytes, size))
    return REC_NO_MEMORY;
  if (size > 0)
    memcpy(bytes->items + bytes->count, data, size);
  bytes->count += size;
  return REC_OK;
}

rec_status words_append(memory *account, u64_array *words, const uint64_t *data, size_t count) {
  if (!array_reserve(account, words, count))
    return REC_NO_MEMORY;
  if (count > 0)
    memcpy(words->items + words->count, data, count * sizeof *data);
  words->count += count;
  return REC_OK;
}

bool bytes_equal(rec_bytes a, rec_bytes b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}
