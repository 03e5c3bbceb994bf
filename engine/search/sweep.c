#include "search/sweep.h"

#include "base/machine.h"

enum {
  LARGE_LAYER = 4096,  /* from here on, threads pay for themselves */
  SMALL_ROUND = 512,   /* parents too few to wake the threads for */
  ROUND_WORDS = 49152, /* of children from a shard, so that a round's stay in cache */
  STALE_WORDS = 2048   /* not worth the trouble of forgetting */
};

typedef struct box {
  u64_array entries;
  char own_cache_line[40];
} box;

struct shard {
  store seen;
  ARRAY(size_t) starts; /* the id at which each layer begins, from `oldest` to level + 1 */
  size_t next;          /* how many of the source layer are done */
  successors children;
  box *boxes; /* one for each shard */
  uint64_t tally;
  u64_array notes;
  rec_status status;
  char own_cache_line[64];
};

static size_t layer_start(const sweep *self, const shard *part, uint64_t level) {
  size_t index = (size_t)(level - self->oldest);
  return index < part->starts.count ? part->starts.items[index] : part->seen.count;
}

static key_list layer_part(const sweep *self, const shard *part, uint64_t level, size_t offset,
                           size_t most) {
  size_t first = layer_start(self, part, level) + offset;
  size_t count = (size_t)least(layer_start(self, part, level + 1) - first, most);
  return (key_list){count > 0 ? store_entry(&part->seen, first) : NULL, count, part->seen.stride};
}

TEMPLATE unsigned shard_of(const uint64_t *key, size_t words, unsigned shard_count) {
  uint64_t hash = 0;
  FOR_FEW (i, words)
    hash = (hash + key[i]) * 0xC2B2AE3D27D4EB4FU;
  return (unsigned)((hash >> 32) * shard_count >> 32);
}

/* ---- A round ---- */

TEMPLATE bool is_zero(const uint64_t *number, size_t words) {
  uint64_t bits = 0;
  FOR_FEW (i, words)
    bits |= number[i];
  return bits == 0;
}

/* Makes each child an entry, with its parent's payload, in the box for the shard that owns it. */
TEMPLATE rec_status deal_as(const sweep *self, shard *from, key_list parents, size_t words,
                            payload kind, size_t payload_words) {
  const successors children = from->children;
  const unsigned shard_count = self->shard_count;
  box *boxes = from->boxes;
  for (size_t i = 0; i < children.count; i++) {
    const uint64_t *key = children.keys + i * words;
    const uint64_t *value = key_at(parents, children.parents[i]) + words;
    if (kind == PAYLOAD_WAYS && is_zero(value, payload_words))
      continue;
    u64_array *to = &boxes[shard_of(key, words, shard_count)].entries;
    if (!array_reserve(self->task->memory, to, words + payload_words))
      return REC_NO_MEMORY;
    uint64_t *entry = to->items + to->count;
    to->count += words + payload_words;
    FOR_FEW (j, words)
      entry[j] = key[j];
    FOR_FEW (j, payload_words)
      entry[words + j] = kind == PAYLOAD_DEPTH ? (value[j] | 1) + 1 : value[j];
  }
  return REC_OK;
}

static rec_status deal(const sweep *self, shard *from, key_list parents) {
#define DEAL_KEYS(WORDS) deal_as(self, from, parents, WORDS, PAYLOAD_NONE, 0)
#define DEAL_PAIRS(WORDS) deal_as(self, from, parents, WORDS, self->plan.payload, 1)
  size_t words = from->seen.words;
  if (self->plan.payload_words == 0)
    return WITH_CONSTANT(words, DEAL_KEYS);
  if (self->plan.payload_words == 1)
    return WITH_CONSTANT(words, DEAL_PAIRS);
  return deal_as(self, from, parents, words, PAYLOAD_WAYS, self->plan.payload_words);
}

static rec_status take_in(const sweep *self, shard *part, const uint64_t *entries, size_t count) {
  static const store_merge merges[] = {
      [PAYLOAD_NONE] = MERGE_NONE, [PAYLOAD_DEPTH] = MERGE_LEAST, [PAYLOAD_WAYS] = MERGE_SUM};
  return store_add_all(&part->seen, entries, count, merges[self->plan.payload]);
}

static rec_status empty_boxes(sweep *self, shard *part) {
  for (unsigned i = 0; i < self->shard_count; i++) {
    u64_array *entries = &self->shards[i].boxes[part - self->shards].entries;
    TRY(take_in(self, part, entries->items, entries->count / part->seen.stride));
    entries->count = 0;
  }
  return REC_OK;
}

static rec_status expand_batch(sweep *self, shard *part, key_list parents) {
  space *within = self->task->space;
  const sweep_plan *plan = &self->plan;
  move_query query = {.detail = plan->payload == PAYLOAD_WAYS ? MOVES_DISTINCT : MOVES_LOOSE,
                      .gain = self->span > 1 ? self->gain : 0,
                      .backward = plan->backward};
  TRY(space_expand(within, parents, query, &part->children));
  space_canonicalise(within, successors_keys(within, &part->children));
  TRY(deal(self, part, parents));
  if (plan->expanded)
    TRY(plan->expanded(self->task, parents, &part->children, self->gain == self->span,
                       &part->tally));
  return self->shard_count == 1 ? empty_boxes(self, part) : REC_OK;
}

/* Takes the shard's next batch from the source layer, out of its quota. */
static key_list next_batch(const sweep *self, shard *part, size_t *left) {
  key_list batch = layer_part(self, part, self->source, part->next, (size_t)least(*left, BATCH));
  part->next += batch.count;
  *left -= batch.count;
  return batch;
}

static size_t words_boxed(const sweep *self, const shard *part) {
  return part->boxes->entries.count * self->shard_count; /* each box gets about as many */
}

static rec_status expand_quota(sweep *self, shard *part) {
  size_t left = self->quota;
  for (key_list parents; words_boxed(self, part) < ROUND_WORDS &&
                         (parents = next_batch(self, part, &left)).count > 0;)
    TRY(expand_batch(self, part, parents));
  return REC_OK;
}

static rec_status read_quota(sweep *self, shard *part) {
  size_t left = self->quota;
  for (key_list entries; (entries = next_batch(self, part, &left)).count > 0;)
    TRY(self->reader->read(self->task, entries, &part->notes));
  return REC_OK;
}

typedef struct phase {
  sweep *sweep;
  rec_status (*act)(sweep *self, shard *part);
} phase;

static void act_on_shard(void *context, unsigned index) {
  const phase *now = context;
  shard *part = &now->sweep->shards[index];
  part->status = now->act(now->sweep, part);
}

/* `size` is roughly how many positions the phase will handle. */
static rec_status on_every_shard(sweep *self, rec_status (*act)(sweep *, shard *), uint64_t size) {
  const inquiry *shared = self->task->inquiry;
  phase now = {self, act};
  if (self->shard_count > 1 && (size > SMALL_ROUND || shared->tuning.eager))
    crew_run(shared->crew, act_on_shard, &now);
  else
    for (unsigned i = 0; i < self->shard_count; i++)
      act_on_shard(&now, i);
  for (unsigned i = 0; i < self->shard_count; i++)
    TRY(self->shards[i].status);
  return REC_OK;
}

/* ---- Shards ---- */

static rec_status open_shards(sweep *self, unsigned count) {
  task *owner = self->task;
  self->shard_count = 0;
  self->shards = memory_new(owner->memory, count, sizeof *self->shards);
  if (!self->shards)
    return REC_NO_MEMORY;
  self->shard_count = count;
  for (shard *part = self->shards; part < self->shards + count; part++) {
    part->seen = task_open_store(owner, self->plan.payload_words);
    part->seen.direct = owner->space->small_keys && self->plan.payload == PAYLOAD_NONE;
    part->boxes = memory_new(owner->memory, count, sizeof *part->boxes);
    if (!part->boxes)
      return REC_NO_MEMORY;
  }
  return REC_OK;
}

void sweep_close(sweep *self) {
  if (!self->shards)
    return;
  memory *account = self->task->memory;
  for (shard *part = self->shards; part < self->shards + self->shard_count; part++) {
    for (unsigned i = 0; part->boxes && i < self->shard_count; i++)
      array_free(account, &part->boxes[i].entries);
    memory_free(account, part->boxes);
    successors_free(account, &part->children);
    array_free(account, &part->notes);
    array_free(account, &part->starts);
    store_close(&part->seen);
  }
  memory_free(account, self->shards);
  self->shards = NULL;
  self->shard_count = 0;
}

static rec_status mark_layer_starts(sweep *self) {
  for (shard *part = self->shards; part < self->shards + self->shard_count; part++)
    TRY(array_push(self->task->memory, &part->starts, part->seen.count));
  return REC_OK;
}

static rec_status copy_layers(sweep *self, const sweep *from) {
  self->shards[0].tally = sweep_tally(from);
  for (uint64_t level = from->oldest; level <= from->level; level++) {
    TRY(mark_layer_starts(self));
    key_list entries = layer_part(from, from->shards, level, 0, SIZE_MAX);
    for (size_t i = 0; i < entries.count; i++) {
      const uint64_t *entry = key_at(entries, i);
      unsigned owner = shard_of(entry, self->task->space->words, self->shard_count);
      TRY(take_in(self, &self->shards[owner], entry, 1));
    }
  }
  return mark_layer_starts(self);
}

static rec_status share_out(sweep *self) {
  unsigned threads;
  TRY(task_crew(self->task, &threads));
  if (threads == 1)
    return REC_OK;
  sweep single = *self;
  rec_status status = open_shards(self, threads);
  if (status == REC_OK)
    status = copy_layers(self, &single);
  sweep_close(&single);
  return status;
}

/* ---- Forgetting ---- */

static uint64_t levels_back(const sweep *self, uint64_t count) {
  return self->level + 1 - least(count, self->level + 1 - self->oldest);
}

/* The oldest layer whose positions the next layer's moves could lead to. */
static uint64_t oldest_recurring(const sweep *self) {
  const space *within = self->task->space;
  if (within->max_gain == self->span)
    return self->level + 1;
  return within->reversible ? levels_back(self, 2) : self->oldest;
}

static uint64_t oldest_needed(const sweep *self) {
  if (self->plan.keep_all)
    return self->oldest;
  return least(oldest_recurring(self), levels_back(self, self->span));
}

static rec_status forget_in_shard(sweep *self, shard *part) {
  size_t first = layer_start(self, part, oldest_recurring(self));
  size_t dropped = layer_start(self, part, oldest_needed(self));
  size_t expected = part->seen.count - layer_start(self, part, self->level);
  size_t layers = (size_t)(oldest_needed(self) - self->oldest);
  part->starts.count -= layers;
  for (size_t i = 0; layers > 0 && i < part->starts.count; i++)
    part->starts.items[i] = part->starts.items[i + layers] - dropped;
  return store_forget(&part->seen, first, dropped, expected);
}

/* Forgetting means indexing what is left afresh, so it waits until there is enough to forget. */
static rec_status forget(sweep *self) {
  uint64_t stale = 0, live = 0;
  for (const shard *part = self->shards; part < self->shards + self->shard_count; part++) {
    size_t first = layer_start(self, part, oldest_recurring(self));
    stale += first - part->seen.first;
    live += part->seen.count - first;
  }
  bool worthwhile = stale * self->shards->seen.stride > STALE_WORDS && stale > live * 2 / 3;
  if (stale == 0 || !(worthwhile || self->task->inquiry->tuning.eager))
    return REC_OK;
  TRY(on_every_shard(self, forget_in_shard, stale));
  self->oldest = oldest_needed(self);
  return REC_OK;
}

/* ---- Layers ---- */

static rec_status begin_layer(sweep *self) {
  TRY(forget(self));
  bool large = sweep_layer_size(self, self->level) >= LARGE_LAYER;
  if (self->shard_count == 1 && (large || self->task->inquiry->tuning.eager))
    TRY(share_out(self));
  self->gain = 1;
  return REC_OK;
}

static uint64_t source_left(const sweep *self) {
  uint64_t left = sweep_layer_size(self, self->source);
  for (unsigned i = 0; i < self->shard_count; i++)
    left -= self->shards[i].next;
  return left;
}

static rec_status expand_round(sweep *self, uint64_t size) {
  TRY(on_every_shard(self, expand_quota, size));
  return on_every_shard(self, empty_boxes, size);
}

static rec_status read_round(sweep *self, uint64_t size) {
  TRY(on_every_shard(self, read_quota, size / 8)); /* reading is that much less work */
  for (shard *part = self->shards; part < self->shards + self->shard_count; part++) {
    if (part->notes.count > 0)
      TRY(self->reader->gather(self->task, &part->notes));
    part->notes.count = 0;
  }
  return REC_OK;
}

/* Goes on through a layer in rounds, until the work is used up or the layer is *done. */
static rec_status go_through(sweep *self, uint64_t level, rec_status (*round)(sweep *, uint64_t),
                             size_t *work, bool *done) {
  self->source = level;
  uint64_t left = source_left(self);
  for (uint64_t before = left; left > 0 && *work > 0; before = left) {
    self->quota = (*work - 1) / self->shard_count + 1;
    TRY(round(self, least(left, *work)));
    left = source_left(self);
    *work -= (size_t)least(*work, before - left);
  }
  *done = left == 0;
  for (unsigned i = 0; *done && i < self->shard_count; i++)
    self->shards[i].next = 0;
  return REC_OK;
}

rec_status sweep_grow(sweep *self, size_t *work, bool *done) {
  if (self->gain == 0)
    TRY(begin_layer(self));
  for (; self->gain <= least(self->span, self->level + 1); self->gain++) {
    TRY(go_through(self, self->level + 1 - self->gain, expand_round, work, done));
    if (!*done)
      return REC_OK;
  }
  self->gain = 0;
  self->found += sweep_layer_size(self, ++self->level);
  return mark_layer_starts(self);
}

rec_status sweep_read(sweep *self, uint64_t level, const sweep_reader *reader, size_t *work,
                      bool *done) {
  self->reader = reader;
  return go_through(self, level, read_round, work, done);
}

static rec_status sow(sweep *self, key_list seeds) {
  shard *part = self->shards;
  u64_array *entries = &part->boxes->entries;
  for (size_t i = 0; i < seeds.count; i++) {
    TRY(words_append(self->task->memory, entries, key_at(seeds, i), part->seen.words));
    for (size_t j = 0; j < self->plan.payload_words; j++)
      TRY(array_push(self->task->memory, entries, j == 0 && self->plan.payload == PAYLOAD_WAYS));
  }
  space_canonicalise(self->task->space, (key_list){entries->items, seeds.count, part->seen.stride});
  return empty_boxes(self, part);
}

rec_status sweep_open(sweep *self, task *owner, sweep_plan plan, key_list seeds) {
  *self = (sweep){.task = owner, .plan = plan};
  self->span = plan.by_progress ? owner->space->max_gain : 1;
  TRY(open_shards(self, 1));
  TRY(mark_layer_starts(self));
  TRY(sow(self, seeds));
  self->found = self->shards->seen.count;
  return mark_layer_starts(self);
}

/* ---- Reading ---- */

uint64_t sweep_layer_size(const sweep *self, uint64_t level) {
  uint64_t size = 0;
  for (unsigned i = 0; i < self->shard_count; i++)
    size += layer_part(self, &self->shards[i], level, 0, SIZE_MAX).count;
  return size;
}

bool sweep_is_exhausted(const sweep *self) {
  for (uint64_t level = levels_back(self, self->span); level <= self->level; level++)
    if (sweep_layer_size(self, level) > 0)
      return false;
  return true;
}

bool sweep_passes_depth(const sweep *self, uint64_t depth) {
  return self->level >= depth && sweep_layer_size(self, depth + 1) > 0;
}

uint64_t sweep_visited(const sweep *self) {
  return self->found + sweep_layer_size(self, self->level + 1);
}

uint64_t sweep_tally(const sweep *self) {
  uint64_t sum = 0;
  for (unsigned i = 0; i < self->shard_count; i++)
    sum += self->shards[i].tally;
  return sum;
}

void sweep_find(const sweep *self, key_list keys, bool *flags) {
  const store *homes[BATCH];
  for (size_t i = 0; i < keys.count; i++) {
    unsigned owner = shard_of(key_at(keys, i), self->task->space->words, self->shard_count);
    homes[i] = &self->shards[owner].seen;
    store_prefetch(homes[i], key_at(keys, i));
  }
  for (size_t i = 0; i < keys.count; i++)
    flags[i] = store_find(homes[i], key_at(keys, i)) != STORE_ABSENT;
}
