#include "frogs/memo.h"

#include "base/error.h"

frog_memo frog_memo_open(memory *account, const uint8_t *cells, size_t size) {
  return (frog_memo){.cells = cells,
                     .size = size,
                     .stacks = store_open(account, 1, 0),
                     .positions = store_open(account, 1, 0)};
}

void frog_memo_close(frog_memo *memo) {
  array_free(memo->stacks.memory, &memo->ids[0]);
  array_free(memo->stacks.memory, &memo->ids[1]);
  store_close(&memo->stacks);
  store_close(&memo->positions);
}

/* The empty stack is 0; any other is one more than its id in the store. */
static uint64_t top(const u32_array *ids) {
  return ids->count == 0 ? 0 : ids->items[ids->count - 1];
}

static size_t height(const frog_memo *memo, int side, size_t gap) {
  return side == 0 ? gap : memo->size - 1 - gap;
}

/* The key of the lowest stack on this side that has no number yet. */
static uint64_t next_stack(const frog_memo *memo, int side) {
  const u32_array *ids = &memo->ids[side];
  return top(ids) << 2 | memo->cells[side == 0 ? ids->count : memo->size - 1 - ids->count];
}

static uint64_t position_key(const frog_memo *memo) {
  return top(&memo->ids[0]) << 32 | top(&memo->ids[1]);
}

rec_status frog_memo_add(frog_memo *memo, size_t gap) {
  size_t id;
  for (int side = 0; side < 2; side++) {
    u32_array *ids = &memo->ids[side];
    if (!array_reserve(memo->stacks.memory, ids, memo->size - ids->count))
      return REC_NO_MEMORY;
    while (ids->count < height(memo, side, gap)) {
      uint64_t stack = next_stack(memo, side);
      TRY(store_add(&memo->stacks, &stack, &id));
      ids->items[ids->count++] = (uint32_t)id + 1;
    }
  }
  uint64_t key = position_key(memo);
  return store_add(&memo->positions, &key, &id);
}

bool frog_memo_has(frog_memo *memo, size_t gap) {
  if (memo->positions.count == 0) /* and so `ids` may have no room yet */
    return false;
  for (int side = 0; side < 2; side++) {
    u32_array *ids = &memo->ids[side];
    while (ids->count < height(memo, side, gap)) {
      uint64_t stack = next_stack(memo, side);
      size_t id = store_find(&memo->stacks, &stack);
      if (id == STORE_ABSENT)
        return false;
      ids->items[ids->count++] = (uint32_t)id + 1;
    }
  }
  uint64_t key = position_key(memo);
  return store_find(&memo->positions, &key) != STORE_ABSENT;
}
