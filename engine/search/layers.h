/* Where a sweep's layers lie in its shards' stores, and how the old ones are forgotten. */
#ifndef SEARCH_LAYERS_H
#define SEARCH_LAYERS_H

#include "search/sweep.h"

#define FOR_SHARDS(part, of)                                                                       \
  for (shard *part = (of)->shards.parts; (part) < (of)->shards.parts + (of)->shards.count; (part)++)

/* Up to `most` entries of the shard's part of a layer, from `offset` on. */
key_list layer_part(const sweep *self, const shard *part, uint64_t level, size_t offset,
                    size_t most);
/* Ends the layer being built, and begins the next. */
rec_status layers_mark(sweep *self);
/* Spreads what one shard holds over one for each thread. */
rec_status layers_share_out(sweep *self);
/* Sets about forgetting what cannot recur. The stores must then be tended. */
rec_status layers_forget(sweep *self);

#endif
