/* The plain way to make moves: try a placing square by square, binding variables as they come. */
#include <stdlib.h>
#include <string.h>

#include "board/board.h"

/* ---- The index ---- */

/* Roughly how many placings would be tried from the start, with the symbol as anchor. */
static double effort_with(const board *self, term symbol) {
  enum { EFFORT_OF_A_LIST = 3 };
  double anchored = 0, copies = 0;
  for (size_t i = 0; i < self->rules.count; i++)
    if (rule_find(&self->rules.items[i], symbol) < self->rules.items[i].length)
      anchored += (double)self->rules.items[i].placing_count;
  for (size_t square = 0; square < self->square_count; square++)
    copies += term_implies(NULL, self->start[square], symbol);
  return (double)self->placings.count - anchored +
         copies * (anchored / (double)self->square_count + EFFORT_OF_A_LIST);
}

/* What the rules can add to may not stay scarce. */
static bool may_multiply(const board *self, term what) {
  return what == ANY_PIECE ? rules_may_change(self, EMPTY, -1) : rules_may_change(self, what, 1);
}

static int choose_anchor(const board *self) {
  int anchor = NO_SYMBOL;
  double best = (double)self->placings.count;
  for (size_t i = 0; i <= self->alphabet.count; i++) {
    term candidate = i < self->alphabet.count ? (term)i : ANY_PIECE;
    double effort = effort_with(self, candidate);
    if (effort < best && !may_multiply(self, candidate)) {
      anchor = candidate;
      best = effort;
    }
  }
  return anchor;
}

static size_t list_of(const board *self, placing at) {
  const rule *placed = rule_of(self, at);
  size_t index = rule_find(placed, self->anchor);
  return index < placed->length ? placing_square(self, at, index) : self->square_count;
}

rec_status match_index(board *self) {
  size_t lists = self->square_count + 1;
  self->anchor = choose_anchor(self);
  self->anchored = memory_new(board_memory(self), self->placings.count, sizeof(uint32_t));
  uint32_t *starts = memory_new(board_memory(self), lists + 1, sizeof *starts);
  self->anchored_starts = starts;
  if (!self->anchored || !starts)
    return REC_NO_MEMORY;
  for (size_t id = 0; id < self->placings.count; id++)
    starts[list_of(self, self->placings.items[id])]++;
  for (size_t list = 1; list <= lists; list++)
    starts[list] += starts[list - 1];
  for (size_t id = self->placings.count; id-- > 0;)
    self->anchored[--starts[list_of(self, self->placings.items[id])]] = (uint32_t)id;
  return REC_OK;
}

/* ---- One placing ---- */

static unsigned symbol_under(const board *self, const uint64_t *key, placing at, size_t index) {
  return symbol_at(&self->packing, key, placing_square(self, at, index));
}

static bool term_matches(const board *self, const uint64_t *key, placing at, size_t index) {
  const rule *placed = rule_of(self, at);
  term wanted = placed->before[index];
  unsigned found = symbol_under(self, key, at, index);
  if (wanted < MAX_SYMBOLS)
    return found == wanted;
  if (wanted < FIRST_VARIABLE)
    return wanted == ANY_SQUARE || found != EMPTY;
  const variable *unknown = variable_of(placed, wanted);
  return set_has(&unknown->allowed, found) && found == symbol_under(self, key, at, unknown->first);
}

static bool matches(const board *self, const uint64_t *key, placing at) {
  for (size_t i = 0; i < rule_of(self, at)->length; i++)
    if (!term_matches(self, key, at, i))
      return false;
  return true;
}

/* False if it changes nothing. */
static bool apply(const board *self, const uint64_t *parent, placing at, uint64_t *child) {
  const rule *placed = rule_of(self, at);
  unsigned changed = 0;
  memcpy(child, parent, self->packing.words * sizeof *child);
  for (size_t i = 0; i < placed->length; i++) {
    term after = placed->after[i];
    if (after == placed->before[i])
      continue;
    if (after >= FIRST_VARIABLE)
      after = (term)symbol_under(self, parent, at, variable_of(placed, after)->first);
    unsigned difference = after ^ symbol_under(self, parent, at, i);
    flip_at(&self->packing, child, placing_square(self, at, i), difference);
    changed |= difference;
  }
  return changed != 0;
}

/* ---- One parent ---- */

typedef struct matcher {
  const space *space;
  const board *board;
  const uint64_t *parent;
  unsigned gain;
  const uint8_t *gains;
  successors *children;
} matcher;

static rec_status try_list(const matcher *self, size_t list) {
  const board *on = self->board;
  for (uint32_t i = on->anchored_starts[list]; i < on->anchored_starts[list + 1]; i++) {
    uint32_t id = on->anchored[i];
    if ((self->gain == 0 || self->gains[id] == self->gain) &&
        matches(on, self->parent, on->placings.items[id])) {
      TRY(successors_reserve(self->space, self->children, 1));
      self->children->moves[self->children->count++] = id;
    }
  }
  return REC_OK;
}

static rec_status find_placings(const matcher *self) {
  const board *on = self->board;
  for (size_t word = 0; on->anchor != NO_SYMBOL && word < on->packing.words; word++)
    for (uint64_t fields = fields_like(&on->packing, self->parent, word, (unsigned)on->anchor,
                                       on->anchor == ANY_PIECE);
         fields; fields &= fields - 1)
      TRY(try_list(self, lowest_square(&on->packing, word, fields)));
  return try_list(self, on->square_count);
}

static int compare_ids(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

rec_status match_expand(const space *within, const uint64_t *parent, uint32_t index,
                        move_query query, const uint8_t *gains, successors *children) {
  const board *self = (const board *)within->puzzle;
  size_t first = children->count, kept = first;
  TRY(find_placings(&(matcher){within, self, parent, query.gain, gains, children}));
  if (query.detail >= MOVES_ORDERED && children->count - first > 1)
    qsort(children->moves + first, children->count - first, sizeof(uint32_t), compare_ids);
  for (size_t i = first; i < children->count; i++) {
    placing at = self->placings.items[children->moves[i]];
    children->parents[kept] = index;
    children->costs[kept] = rule_of(self, at)->cost;
    children->moves[kept] = children->moves[i];
    kept += apply(self, parent, at, children->keys + kept * within->words);
  }
  children->count = kept;
  return query.detail == MOVES_LOOSE ? REC_OK
                                     : successors_merge_repeats(within, children, first, true);
}
