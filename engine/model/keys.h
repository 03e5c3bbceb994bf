/* How one search writes positions as keys: as the model's packing, with a field for each square, or
 * as a *piece list*, with a field for each piece, which is far smaller for a few on a large board.
 *
 * A piece list serves only positions with the pieces of the start. Its slots are grouped by symbol;
 * each holds a square, and those of one symbol ascend. Four robots on 256 squares take 32 bits. */
#ifndef MODEL_KEYS_H
#define MODEL_KEYS_H

#include "model/model.h"

enum { MAX_LISTED_PIECES = 64 };

typedef struct key_format {
  const model *model;
  size_t words;
  bool listed;
  /* The rest is for a piece list. */
  size_t pieces;
  unsigned bits; /* in a slot */
  uint8_t symbols[MAX_LISTED_PIECES];
  uint16_t spots[MAX_LISTED_PIECES]; /* the bit of the key at which each slot begins */
} key_format;

key_format format_packed(const model *of);
/* The list of the pieces in a packed key; the packed format if there are too many. */
key_format format_listed(const model *of, const uint64_t *packed);

static inline uint32_t listed_square(const key_format *format, const uint64_t *key, size_t slot) {
  unsigned spot = format->spots[slot];
  return (uint32_t)(key[spot / 64] >> spot % 64) & ((UINT32_C(1) << format->bits) - 1);
}

/* Gives the symbol on each square. */
void key_read(const key_format *format, const uint64_t *key, uint8_t *cells);
/* False if the format is a list of other pieces than these. */
bool key_write(const key_format *format, const uint8_t *cells, uint64_t *key);

/* Between a piece list and the model's packing. */
void key_unlist(const key_format *format, const uint64_t *key, uint64_t *packed);
bool key_list_pieces(const key_format *format, const uint64_t *packed, uint64_t *key);

#endif
