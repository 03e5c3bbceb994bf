/* Breadth-first search in layers, built for speed: the engine under census, counting and
 * shortest solutions of boards.
 *
 * A layer holds the positions at one level: moves from the seeds or, by_progress, the progress
 * made since. The next layer is drawn from the last `span` layers, each by the moves that make up
 * the difference. Old layers are remembered only while their positions can recur: none in a graded
 * space, two in a reversible one, and otherwise all.
 *
 * Once layers are large the positions are dealt, by hash, into a shard for each thread. A round has
 * two phases: each shard expands some of its parents into a box for every shard, then each empties
 * the boxes meant for it into its own store. So no store is ever shared, and nothing is locked.
 * The order within a layer depends on the threads, and no answer may depend on it. */
#ifndef SEARCH_SWEEP_H
#define SEARCH_SWEEP_H

#include "search/task.h"

/* What each position carries as its value. */
typedef enum payload {
  PAYLOAD_NONE,
  PAYLOAD_DEPTH, /* twice the fewest moves that reach it; the lowest bit is the caller's */
  PAYLOAD_WAYS   /* how many paths reach it; set to 0, it is not expanded */
} payload;

typedef struct sweep_plan {
  bool by_progress, backward;
  bool keep_all; /* every layer stays readable */
  payload payload;
  size_t payload_words;
  /* If not NULL, sees each batch after it is expanded, on any thread, and may spoil `children`.
   * `last` says that the batch will not be expanded again. */
  rec_status (*expanded)(task *owner, key_list parents, successors *children, bool last,
                         uint64_t *tally);
} sweep_plan;

/* A look through one layer. `read` sees each batch, on any thread, and adds to a list of notes;
 * then `gather` gets each such list, on the calling thread, after which it is emptied. */
typedef struct sweep_reader {
  rec_status (*read)(task *owner, key_list entries, u64_array *notes);
  rec_status (*gather)(task *owner, const u64_array *notes);
} sweep_reader;

typedef struct shard shard;

typedef struct sweep {
  task *task;
  sweep_plan plan;
  unsigned span;
  shard *shards;
  unsigned shard_count;
  uint64_t level;  /* of the newest complete layer */
  uint64_t oldest; /* the level of the oldest one that can be read */
  unsigned gain;   /* of the moves now being made; 0 between layers */
  uint64_t source; /* the level being expanded or read */
  const sweep_reader *reader;
  size_t quota;   /* parents for each shard in this round */
  uint64_t found; /* positions in the complete layers */
} sweep;

/* The seeds are layer 0. Whether or not this works, the sweep must be closed. */
rec_status sweep_open(sweep *self, task *owner, sweep_plan plan, key_list seeds);
void sweep_close(sweep *self);

/* Uses up *work on the next layer, until that is *done. */
rec_status sweep_grow(sweep *self, size_t *work, bool *done);
/* Between layers: whether there can be no more positions. */
bool sweep_is_exhausted(const sweep *self);
/* The size of a readable layer, or that of the one being built so far. */
uint64_t sweep_layer_size(const sweep *self, uint64_t level);
/* Whether it has found a position beyond the level `depth`. */
bool sweep_passes_depth(const sweep *self, uint64_t depth);
/* Every position met so far. */
uint64_t sweep_visited(const sweep *self);
/* The sum of what `expanded` has tallied. */
uint64_t sweep_tally(const sweep *self);

/* Between layers: goes on reading one, using up *work, until *done. */
rec_status sweep_read(sweep *self, uint64_t level, const sweep_reader *reader, size_t *work,
                      bool *done);
/* Between layers: flags the keys that are in the newest layer, or in an older one remembered. */
void sweep_find(const sweep *self, key_list keys, bool *flags);

#endif
