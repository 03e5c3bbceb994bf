/* A board puzzle with its text taken away. notation/ writes it, and it never changes afterwards.
 *
 * A *schema* is a rule: cells, each with an offset, and what it holds before and after. A *lane* is
 * a schema read in one direction, and a *placing* is a lane laid down at one square. Placings are
 * numbered in move order. A *step* applies one placing; a move is one step or, if the schema chains
 * or slides, several steps of one mover.
 *
 * The notation's other features leave no trace of their own:
 * - A wall removes placings.
 * - `cycles` is a schema of variables, on a track.
 * - A block has a schema for each direction, such as "AA_ -> _AA". One that is like no other holds
 *   one symbol on all its squares. Blocks that are alike share a symbol for each part of the shape,
 *   so that swapping two of them gives the same key, and two that touch stay distinct. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "model/grid.h"
#include "model/packing.h"
#include "model/symbols.h"

#define NO_CELL UINT32_MAX

typedef struct variable {
  symbol_set allowed;
  uint32_t first; /* the first cell that holds it before the step */
} variable;

/* A wildcard is the same before and after. */
typedef struct schema_cell {
  point offset; /* x along the lane, and y to its right */
  term before, after;
  bool optional; /* left out where it falls on no square; it shares no variable */
} schema_cell;

typedef enum chain_kind {
  CHAIN_NONE,
  CHAIN_ANY,     /* the mover may go on by any schema of this kind */
  CHAIN_STRAIGHT /* it may go on in the same lane */
} chain_kind;

typedef struct schema {
  ARRAY(schema_cell) cells;
  ARRAY(variable) variables;
  symbol_map *change; /* NULL, or what a variable's symbol becomes wherever it is in `after` */
  uint32_t rule;      /* the number of the rule that it was made from */
  uint32_t cost;      /* 0 for a free move */
  uint32_t from, to;  /* the cells that the mover leaves and enters; NO_CELL if there is none */
  bool is_block;      /* then those are where the first part of its shape lies */
  chain_kind chain;
  bool slides; /* the mover must go on in the same lane until it cannot */
  size_t placing_count;
} schema;

/* A cell at the offset (i, j) lies i * (dx, dy) + j * (-dy, dx) from the placing's origin; on a
 * track, i places along. If the schema slides or chains straight, no two placings of the lane take
 * the mover from the same square. */
typedef struct lane {
  uint32_t schema;
  int dx, dy;
  uint32_t track, track_length; /* a stretch of `tracks`; of length 0 on the grid */
  bool ring;
} lane;

typedef struct placing {
  uint32_t lane;
  uint32_t origin; /* a square or, on a track, a place along it */
} placing;

typedef struct quota {
  uint32_t symbol, count;
} quota;

/* A picture or, where `terms` is NULL, how many there must be of some symbols. */
typedef struct goal {
  term *terms; /* for each square, a symbol or a wildcard */
  ARRAY(quota) quotas;
} goal;

typedef struct block_part {
  point offset; /* from the first part */
  uint8_t symbol;
} block_part;

/* Some blocks that are alike, or one that is like no other. Only their own schemas move them. */
typedef struct block_kind {
  ARRAY(block_part) parts;
  uint32_t count; /* in the start */
  bool named;     /* a goal, another rule or the host can tell it from others of its shape */
} block_kind;

typedef struct model {
  grid grid;
  size_t symbol_count;
  uint8_t *start; /* the symbol on each square */
  packing packing;

  ARRAY(schema) schemas;
  ARRAY(lane) lanes;
  u32_array tracks;
  ARRAY(placing) placings;
  ARRAY(block_kind) blocks;

  ARRAY(goal) goals;
  bool host_goal; /* the host's callback may say that other positions win too */
} model;

/* Works out the packing, and puts each schema in its simplest form. */
rec_status model_finish(model *self, memory *account);
void model_close(model *self, memory *account);

static inline const schema *schema_of(const model *self, placing at) {
  return &self->schemas.items[self->lanes.items[at.lane].schema];
}

static inline const schema *placed_schema(const model *self, uint32_t placing_id) {
  return schema_of(self, self->placings.items[placing_id]);
}

static inline const variable *variable_of(const schema *owner, term name) {
  return &owner->variables.items[name - FIRST_VARIABLE];
}

/* The square under a cell of the schema; NO_SQUARE only for an optional one. */
uint32_t placing_square(const model *self, placing at, size_t cell);

/* What every move costs; 0 if they differ, or are free. */
uint32_t model_uniform_cost(const model *self);
/* Whether some move may take several steps. */
bool model_has_runs(const model *self);

#endif
