#include "moves/match.h"

#include "moves/anchor.h"

/* ---- The lists ---- */

static uint32_t anchor_list(const void *context, uint32_t id) {
  const matcher *self = context;
  const model *of = self->model;
  uint32_t cell = anchor_cell(self->anchor, placed_schema(of, id), self->backward);
  return cell == NO_CELL ? (uint32_t)of->grid.square_count
                         : placing_square(of, of->placings.items[id], cell);
}

static uint32_t mover_list(const void *context, uint32_t id) {
  const matcher *self = context;
  const schema *placed = placed_schema(self->model, id);
  if (!schema_runs(placed))
    return NO_LIST;
  return placing_square(self->model, self->model->placings.items[id],
                        self->backward ? placed->to : placed->from);
}

rec_status matcher_open(matcher *self, const model *of, memory *account, int anchor,
                        bool backward) {
  *self = (matcher){.model = of, .anchor = anchor, .backward = backward};
  size_t squares = of->grid.square_count, placings = of->placings.count;
  TRY(lists_fill(&self->by_anchor, account, squares + 1, placings, anchor_list, self));
  if (!model_has_runs(of))
    return REC_OK;
  return lists_fill(&self->by_mover, account, squares, placings, mover_list, self);
}

void matcher_close(matcher *self, memory *account) {
  lists_close(&self->by_anchor, account);
  lists_close(&self->by_mover, account);
}

/* ---- One placing on one key ---- */

typedef struct attempt {
  const model *model;
  const uint64_t *key;
  placing at;
  const schema *schema;
} attempt;

static uint32_t square_under(const attempt *self, size_t cell) {
  return placing_square(self->model, self->at, cell);
}

static unsigned symbol_under(const attempt *self, const uint64_t *key, size_t cell) {
  return symbol_at(&self->model->packing, key, square_under(self, cell));
}

/* Backwards, what a variable may stand for is left to `sources_of`. */
TEMPLATE bool cell_matches(const attempt *self, size_t cell, bool backward) {
  term wanted =
      backward ? self->schema->cells.items[cell].after : self->schema->cells.items[cell].before;
  uint32_t square = square_under(self, cell);
  if (square == NO_SQUARE)
    return true;
  unsigned found = symbol_at(&self->model->packing, self->key, square);
  if (is_symbol(wanted))
    return found == wanted;
  if (is_wildcard(wanted))
    return wanted == ANY_SQUARE || found != EMPTY;
  const variable *unknown = variable_of(self->schema, wanted);
  if (backward)
    return found == symbol_under(self, self->key, unknown->first_after);
  return set_has(&unknown->allowed, found) &&
         found == symbol_under(self, self->key, unknown->first);
}

TEMPLATE bool matches(const attempt *self, bool backward) {
  for (size_t cell = 0; cell < self->schema->cells.count; cell++)
    if (!cell_matches(self, cell, backward))
      return false;
  return true;
}

static void step_forward(const attempt *self, uint64_t *child) {
  const schema *placed = self->schema;
  for (size_t cell = 0; cell < placed->cells.count; cell++) {
    term after = placed->cells.items[cell].after;
    uint32_t square = square_under(self, cell);
    if (is_wildcard(after) || square == NO_SQUARE)
      continue;
    if (is_variable(after))
      after =
          mapped(placed->change, symbol_under(self, self->key, variable_of(placed, after)->first));
    set_at(&self->model->packing, child, square, after);
  }
}

static bool is_on_board(const attempt *self, const variable *unknown) {
  return unknown->uses > 0 && square_under(self, unknown->first) != NO_SQUARE;
}

/* What the variable may have stood for, if the step led to this key. */
static symbol_set sources_of(const attempt *self, const variable *unknown) {
  if (unknown->uses_after == 0)
    return unknown->allowed;
  unsigned found = symbol_under(self, self->key, unknown->first_after);
  symbol_set sources = {{0}};
  if (self->schema->change) {
    FOR_MEMBERS(symbol, &unknown->allowed)
    if (self->schema->change->to[symbol] == found)
      set_add(&sources, symbol);
  } else if (set_has(&unknown->allowed, found)) {
    set_add(&sources, found);
  }
  return sources;
}

/* The digits of `number` choose a source for each variable in turn. Returns how many ways there are
 * to do that, and writes one if there is any. */
static unsigned step_back(const attempt *self, unsigned number, uint64_t *child) {
  const schema *placed = self->schema;
  const packing *layout = &self->model->packing;
  unsigned ways = 1;
  for (size_t v = 0; v < placed->variables.count; v++) {
    const variable *unknown = &placed->variables.items[v];
    if (!is_on_board(self, unknown))
      continue;
    symbol_set sources = sources_of(self, unknown);
    unsigned count = set_size(&sources);
    if (count == 0)
      return 0;
    set_at(layout, child, square_under(self, unknown->first),
           set_member(&sources, number / ways % count));
    ways *= count;
  }
  for (size_t cell = 0; cell < placed->cells.count; cell++) {
    term before = placed->cells.items[cell].before;
    uint32_t square = square_under(self, cell);
    if (is_wildcard(before) || square == NO_SQUARE)
      continue;
    if (is_variable(before))
      before = (term)symbol_under(self, child, variable_of(placed, before)->first);
    set_at(layout, child, square, before);
  }
  return ways;
}

/* How far apart in progress the two are, times the unit; without a measure, whether they differ. */
static int64_t difference(const attempt *self, const grading *measure, const uint64_t *child) {
  int64_t sum = 0;
  for (size_t cell = 0; cell < self->schema->cells.count; cell++) {
    uint32_t square = square_under(self, cell);
    if (square == NO_SQUARE)
      continue;
    unsigned was = symbol_at(&self->model->packing, self->key, square);
    unsigned is = symbol_at(&self->model->packing, child, square);
    if (was != is && !measure)
      return 1;
    if (was != is)
      sum += grading_weight(measure, square, is) - grading_weight(measure, square, was);
  }
  return sum < 0 ? -sum : sum;
}

/* ---- Many placings ---- */

typedef struct expansion {
  const matcher *matcher;
  const space *space;
  const uint64_t *key;
  uint32_t parent, lane;
  const grading *measure; /* NULL unless one gain is wanted */
  int64_t difference;     /* that a child must make */
  successors *children;
} expansion;

static rec_status add_children(const expansion *self, const attempt *matched, uint32_t id) {
  successors *children = self->children;
  for (unsigned number = 0, ways = 1; number < ways; number++) {
    TRY(successors_reserve(self->space, children, 1));
    uint64_t *child = children->keys + children->count * self->space->words;
    memcpy(child, self->key, self->space->words * sizeof *child);
    if (self->matcher->backward)
      ways = step_back(matched, number, child);
    else
      step_forward(matched, child);
    children->parents[children->count] = self->parent;
    children->costs[children->count] = matched->schema->cost;
    children->moves[children->count] = id;
    children->count += ways > 0 && difference(matched, self->measure, child) == self->difference;
  }
  return REC_OK;
}

static rec_status try_list(const expansion *self, id_range tried) {
  const model *of = self->matcher->model;
  for (const uint32_t *id = tried.first; id < tried.end; id++) {
    placing at = of->placings.items[*id];
    attempt next = {of, self->key, at, schema_of(of, at)};
    if ((self->lane == ANY_LANE || self->lane == at.lane) &&
        (self->matcher->backward ? matches(&next, true) : matches(&next, false)))
      TRY(add_children(self, &next, *id));
  }
  return REC_OK;
}

static rec_status try_anchored(const expansion *self) {
  const matcher *lists = self->matcher;
  const packing *layout = &lists->model->packing;
  for (size_t word = 0; lists->anchor != NO_SYMBOL && word < layout->words; word++)
    for (uint64_t fields = fields_like(layout, self->key, word, (unsigned)lists->anchor,
                                       lists->anchor == ANY_PIECE);
         fields; fields &= fields - 1)
      TRY(try_list(self, lists_get(&lists->by_anchor, lowest_square(layout, word, fields))));
  return try_list(self, lists_get(&lists->by_anchor, lists->model->grid.square_count));
}

rec_status match_expand(const matcher *self, const space *within, key_list parents,
                        const grading *measure, unsigned gain, successors *children) {
  expansion each = {self,
                    within,
                    .lane = ANY_LANE,
                    .measure = gain > 0 ? measure : NULL,
                    .difference = gain > 0 ? gain * measure->unit : 1,
                    .children = children};
  for (; each.parent < parents.count; each.parent++) {
    each.key = key_at(parents, each.parent);
    TRY(try_anchored(&each));
  }
  return REC_OK;
}

rec_status match_go_on(const matcher *self, const space *within, const uint64_t *key,
                       uint32_t square, uint32_t lane_id, successors *children) {
  expansion only = {self, within, key, .lane = lane_id, .difference = 1, .children = children};
  return try_list(&only, lists_get(&self->by_mover, square));
}
