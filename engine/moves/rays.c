#include "moves/rays.h"

#include "base/invariant.h"

enum {
  MAX_PIECES = 16,     /* each is compared with every other */
  MAX_PLACES = 1 << 18 /* lanes times squares */
};

#define NO_PLACING UINT32_MAX

/* A square, in one lane. */
typedef struct ray_place {
  uint32_t rank, first, last; /* its own, and those of its ray's ends */
  uint32_t placing;           /* of the step that leaves it */
} ray_place;

typedef struct ray_lane {
  ray_place *places;
  uint32_t *squares; /* at each rank */
  uint32_t slots;    /* a bit for each piece that it moves */
  const schema *schema;
} ray_lane;

struct ray_table {
  const key_format *format;
  ray_place *places;
  uint32_t *squares;
  size_t lane_count;
  ray_lane lanes[];
};

/* ---- Making the table ---- */

static bool only_moves_a_piece(const schema *each) {
  const schema_cell *cells = each->cells.items;
  return each->cells.count == 2 && each->from != NO_CELL && !each->change &&
         each->chain != CHAIN_ANY && cells[each->to].before == EMPTY &&
         cells[each->from].after == EMPTY && cells[each->to].after == cells[each->from].before;
}

static bool suits(const key_format *format) {
  const model *of = format->model;
  for (size_t i = 0; i < of->schemas.count; i++)
    if (!only_moves_a_piece(&of->schemas.items[i]))
      return false;
  for (size_t i = 0; i < of->lanes.count; i++)
    if (of->lanes.items[i].track_length > 0) /* it might pass a square twice */
      return false;
  return format->listed && format->pieces <= MAX_PIECES &&
         of->lanes.count <= MAX_PLACES / of->grid.square_count;
}

static uint32_t slots_moved(const key_format *format, const schema *by) {
  term mover = by->cells.items[by->from].before;
  uint32_t slots = 0;
  for (size_t slot = 0; slot < format->pieces; slot++)
    if (is_symbol(mover) ? format->symbols[slot] == mover
                         : set_has(&variable_of(by, mover)->allowed, format->symbols[slot]))
      slots |= UINT32_C(1) << slot;
  return slots;
}

static uint32_t next_square(const model *of, const ray_lane *way, uint32_t square) {
  uint32_t id = way->places[square].placing;
  return id == NO_PLACING ? NO_SQUARE : placing_square(of, of->placings.items[id], way->schema->to);
}

/* On entry, `last` says whether a step enters the square. False if some ray is a ring. */
static bool rank_squares(const model *of, ray_lane *way) {
  uint32_t count = (uint32_t)of->grid.square_count, ranked = 0;
  for (uint32_t head = 0; head < count; head++) {
    uint32_t first = ranked;
    for (uint32_t at = head; !way->places[head].last && at != NO_SQUARE;
         at = next_square(of, way, at)) {
      way->places[at].rank = ranked;
      way->places[at].first = first;
      way->squares[ranked++] = at;
    }
  }
  for (uint32_t rank = ranked, last = 0; rank-- > 0;) {
    ray_place *place = &way->places[way->squares[rank]];
    place->last = last = place->placing == NO_PLACING ? rank : last;
  }
  return ranked == count;
}

static bool fill(ray_table *self) {
  const model *of = self->format->model;
  size_t squares = of->grid.square_count;
  for (size_t i = 0; i < self->lane_count * squares; i++)
    self->places[i].placing = NO_PLACING;
  for (size_t i = 0; i < self->lane_count; i++) {
    const schema *by = &of->schemas.items[of->lanes.items[i].schema];
    self->lanes[i] = (ray_lane){self->places + i * squares, self->squares + i * squares,
                                slots_moved(self->format, by), by};
  }
  for (uint32_t id = 0; id < of->placings.count; id++) {
    placing at = of->placings.items[id];
    ray_lane *way = &self->lanes[at.lane];
    way->places[placing_square(of, at, way->schema->from)].placing = id;
    way->places[placing_square(of, at, way->schema->to)].last = true;
  }
  for (size_t i = 0; i < self->lane_count; i++)
    if (!rank_squares(of, &self->lanes[i]))
      return false;
  return true;
}

rec_status rays_new(const key_format *format, memory *account, ray_table **made) {
  *made = NULL;
  if (!suits(format))
    return REC_OK;
  size_t lanes = format->model->lanes.count, places = lanes * format->model->grid.square_count;
  ray_table *self = memory_new(account, 1, sizeof *self + lanes * sizeof *self->lanes);
  if (!self)
    return REC_NO_MEMORY;
  self->format = format;
  self->lane_count = lanes;
  self->places = memory_new(account, places, sizeof *self->places);
  self->squares = memory_new(account, places, sizeof *self->squares);
  rec_status status = self->places && self->squares ? REC_OK : REC_NO_MEMORY;
  if (status == REC_OK && fill(self))
    *made = self;
  else
    rays_free(self, account);
  return status;
}

void rays_free(ray_table *self, memory *account) {
  if (!self)
    return;
  memory_free(account, self->places);
  memory_free(account, self->squares);
  memory_free(account, self);
}

/* ---- Moving ---- */

typedef struct lineup {
  const key_format *format;
  const uint64_t *key;
  uint32_t index; /* in the batch */
  uint32_t squares[MAX_PIECES], ranks[MAX_PIECES];
} lineup;

typedef struct rank_range {
  uint32_t first, end;
} rank_range;

TEMPLATE void flip_slot(const key_format *format, uint64_t *key, size_t slot, uint32_t bits,
                        size_t words) {
  unsigned spot = format->spots[slot];
  key[words == 1 ? 0 : spot / 64] ^= (uint64_t)bits << spot % 64;
}

/* The piece is passed along its group until the group's squares ascend again. Each slot takes the
 * lesser of the square in hand and its own next, which needs no branch. */
TEMPLATE void write_child(const lineup *from, size_t moved, uint32_t to, uint64_t *child,
                          size_t words) {
  const key_format *format = from->format;
  unsigned symbol = format->symbols[moved];
  FOR_FEW (w, words)
    child[w] = from->key[w];
  size_t slot = format->first_slots[symbol];
  for (; slot + 1 < format->pieces && format->symbols[slot + 1] == symbol; slot++) {
    uint32_t other = from->squares[slot + (slot >= moved)], lesser = other < to ? other : to;
    flip_slot(format, child, slot, from->squares[slot] ^ lesser, words);
    to ^= other ^ lesser;
  }
  flip_slot(format, child, slot, from->squares[slot] ^ to, words);
}

/* Unsigned differences make pieces on the other side seem far away. */
TEMPLATE uint32_t room_ahead(const lineup *from, const ray_place *at) {
  uint32_t room = at->last - at->rank;
  for (size_t other = 0; other < from->format->pieces; other++)
    room = (uint32_t)least(room, from->ranks[other] - at->rank - 1);
  return room;
}

TEMPLATE uint32_t room_behind(const lineup *from, const ray_place *at) {
  uint32_t room = at->rank - at->first;
  for (size_t other = 0; other < from->format->pieces; other++)
    room = (uint32_t)least(room, at->rank - from->ranks[other] - 1);
  return room;
}

/* The ranks that a move can take the piece to or, backwards, can have brought it from. */
TEMPLATE rank_range reach_of(const lineup *from, const schema *by, const ray_place *at,
                             bool backward) {
  uint32_t room = backward ? room_behind(from, at) : room_ahead(from, at);
  if (!schema_runs(by))
    room = room > 0;
  if (backward)
    return (rank_range){at->rank - (by->slides && room_ahead(from, at) > 0 ? 0 : room), at->rank};
  return (rank_range){at->rank + (by->slides && room > 0 ? room : 1), at->rank + room + 1};
}

TEMPLATE rec_status move_in_lane(lineup *from, const ray_lane *way, const space *within,
                                 successors *children, bool backward, size_t words) {
  for (size_t slot = 0; slot < from->format->pieces; slot++)
    from->ranks[slot] = way->places[from->squares[slot]].rank;
  for (uint32_t slots = way->slots; slots; slots &= slots - 1) {
    size_t slot = (size_t)__builtin_ctz(slots);
    const ray_place *at = &way->places[from->squares[slot]];
    rank_range reach = reach_of(from, way->schema, at, backward);
    TRY(successors_reserve(within, children, reach.end - reach.first));
    for (uint32_t rank = reach.first; rank < reach.end; rank++) {
      size_t child = children->count++;
      write_child(from, slot, way->squares[rank], children->keys + child * words, words);
      children->parents[child] = from->index;
      children->costs[child] = way->schema->cost;
      children->moves[child] = backward ? way->places[way->squares[rank]].placing : at->placing;
    }
  }
  return REC_OK;
}

TEMPLATE rec_status expand_as(const ray_table *self, const space *within, key_list parents,
                              successors *children, bool backward, size_t words) {
  lineup from = {.format = self->format};
  for (; from.index < parents.count; from.index++) {
    from.key = key_at(parents, from.index);
    for (size_t slot = 0; slot < self->format->pieces; slot++)
      from.squares[slot] = listed_square(self->format, from.key, slot);
    for (size_t i = 0; i < self->lane_count; i++)
      TRY(move_in_lane(&from, &self->lanes[i], within, children, backward, words));
  }
  return REC_OK;
}

rec_status rays_expand(const ray_table *self, const space *within, key_list parents, bool backward,
                       successors *children) {
  INVARIANT(within->words == self->format->words);
  if (within->words == 1 && !backward)
    return expand_as(self, within, parents, children, false, 1);
  return expand_as(self, within, parents, children, backward, within->words);
}
