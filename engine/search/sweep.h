/* Breadth-first search in layers, built for speed: the engine under census, counting and
 * shortest solutions of boards.
 *
 * A layer holds the positions at one level: moves from the seeds or, by_progress, the progress
 * made since. The next layer is drawn from the last `span` layers, each by the moves that make up
 * the difference. Where moves cannot be chosen by their gain, as with chains, the span is 1, and
 * the children that skip layers wait for theirs. Old layers are remembered only while their
 * positions can recur: none in a graded space, two in a reversible one, and otherwise all.
 *
 * Once layers are large they are shared among the threads (shards.h). The order within a layer
 * depends on those, and no answer may depend on it. */
#ifndef SEARCH_SWEEP_H
#define SEARCH_SWEEP_H

#include "search/shards.h"

typedef struct sweep_plan {
  bool by_progress, backward;
  bool keep_all; /* every layer stays readable */
  payload payload;
  /* If `bounded`, a child is dropped where its cost and its estimate, by any guide, pass the bound.
   * With PAYLOAD_DEPTH its cost is its depth. */
  bool bounded;
  uint64_t bound;
  const estimator *guide;
  /* If not NULL, sees each batch after it is expanded, on any thread. `last` says that the batch
   * will not be expanded again. */
  rec_status (*expanded)(task *owner, key_list parents, successors *children, bool last,
                         uint64_t *tally);
} sweep_plan;

/* A look through one layer. `read` sees each batch, on any thread, and adds to a list of notes;
 * then `gather` gets each such list, on the calling thread, after which it is emptied. */
typedef struct sweep_reader {
  rec_status (*read)(task *owner, key_list entries, u64_array *notes);
  rec_status (*gather)(task *owner, const u64_array *notes);
} sweep_reader;

typedef struct sweep {
  shards shards;
  sweep_plan plan;
  unsigned span;
  bool skips;      /* whether children may skip layers */
  uint64_t level;  /* of the newest complete layer */
  uint64_t oldest; /* the level of the oldest one that can be read */
  enum { BETWEEN_LAYERS, ADMITTING, EXPANDING } stage;
  unsigned gain;   /* of the moves now being made */
  uint64_t source; /* the level being expanded or read */
  const sweep_reader *reader;
  size_t quota;   /* work for each shard in this round */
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
/* The least bound that would have kept a child that was dropped; HOPELESS if none would. */
uint64_t sweep_least_dropped(const sweep *self);

/* Between layers: goes on reading one, using up *work, until *done. */
rec_status sweep_read(sweep *self, uint64_t level, const sweep_reader *reader, size_t *work,
                      bool *done);
/* Between layers: looks up a batch of keys in the newest layer, and in any older ones that are
 * remembered. Gives NULL for one that is absent, and otherwise its payload, if it has one. */
void sweep_find(const sweep *self, key_list keys, const uint64_t **payloads);

#endif
