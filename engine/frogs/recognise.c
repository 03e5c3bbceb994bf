#include "frogs/recognise.h"

#include <string.h>

#include "board/instances.h"
#include "frogs/classic.h"

#define NO_LANE UINT32_MAX

struct classic {
  uint8_t creature[3]; /* for each symbol */
  /* The first lane to make each move. A step counts as being over both kinds. */
  uint32_t lanes[FROG_MOVES][2];
  bool whole; /* all the moves are there, in the order and with the hops of `rules` */
  frog_rules rules;
};

/* ---- Recognising ---- */

static bool is_win(const board *self, const classic *as, const goal *target) {
  size_t at = 0, size = self->square_count;
  if (!target->exact)
    return false;
  while (at < size && as->creature[target->terms[at]] == FROG_TOAD)
    at++;
  if (at == size || target->terms[at++] != EMPTY)
    return false;
  while (at < size && as->creature[target->terms[at]] == FROG_FROG)
    at++;
  return at == size;
}

/* A lane along the row does the same at every placing, so one speaks for all. */
static bool note_move(classic *as, const instance *of, uint32_t lane_id) {
  const cell *cells = of->cells.items, *last = cells + of->cells.count - 1;
  const cell *mover = cells->before == EMPTY ? last : cells, *gap = mover == last ? cells : last;
  int offset = (int)mover->square - (int)gap->square, span = offset < 0 ? -offset : offset;
  if (span < 1 || span > 2 || of->rule->length != (size_t)span + 1 ||
      mover->before >= MAX_SYMBOLS ||
      as->creature[mover->before] != (offset < 0 ? FROG_FROG : FROG_TOAD) ||
      mover->after != EMPTY || gap->before != EMPTY || gap->after != mover->before)
    return false;
  term hopped = of->cells.count == 3 ? cells[1].before : ANY_PIECE;
  if (of->cells.count == 3 && (hopped != cells[1].after || hopped > ANY_PIECE))
    return false;
  uint32_t *lanes = as->lanes[(offset < 0 ? FROG_STEP : TOAD_STEP) + span - 1];
  if (hopped != EMPTY && hopped != mover->before && lanes[OVER_OTHER] == NO_LANE)
    lanes[OVER_OTHER] = lane_id;
  if ((hopped == ANY_PIECE || hopped == mover->before) && lanes[OVER_OWN] == NO_LANE)
    lanes[OVER_OWN] = lane_id;
  return true;
}

static bool note_moves(const board *self, classic *as, instance *each) {
  memset(as->lanes, 0xFF, sizeof as->lanes);
  for (uint32_t id = 0; id < self->placings.count; id++) {
    uint32_t lane_id = self->placings.items[id].lane;
    if (id > 0 && self->placings.items[id - 1].lane == lane_id)
      continue;
    int dx = self->lanes.items[lane_id].dx;
    if (dx != 1 && dx != -1)
      return false;
    for (instances_skip_to(each, id); instances_next(each) && each->placing == id;)
      if (!note_move(as, each, lane_id))
        return false;
  }
  return true;
}

/* The move's place in the order; FROG_MOVES if that depends on what is hopped over. */
static size_t rank_of(const classic *as, size_t move) {
  size_t rank = 0;
  for (size_t other = 0; other < FROG_MOVES; other++) {
    bool earlier = as->lanes[other][OVER_OTHER] < as->lanes[move][OVER_OTHER];
    for (size_t i = 0; other != move && as->rules.over_own && i < 4; i++)
      if ((as->lanes[other][i / 2] < as->lanes[move][i % 2]) != earlier)
        return FROG_MOVES;
    rank += earlier;
  }
  return rank;
}

static bool find_order(classic *as) {
  as->rules.over_own = as->lanes[FROG_HOP][OVER_OWN] != NO_LANE;
  if (as->rules.over_own != (as->lanes[TOAD_HOP][OVER_OWN] != NO_LANE))
    return false;
  unsigned ranks = 0;
  for (size_t move = 0; move < FROG_MOVES; move++) {
    size_t rank = rank_of(as, move);
    if (as->lanes[move][OVER_OTHER] == NO_LANE || rank == FROG_MOVES)
      return false;
    as->rules.order[rank] = (frog_move)move;
    ranks |= 1U << rank;
  }
  return ranks == (1U << FROG_MOVES) - 1;
}

static bool fits(const board *self, classic *as, instance *each) {
  for (size_t i = 0; i < self->goals.count; i++)
    if (!is_win(self, as, &self->goals.items[i]))
      return false;
  if (!note_moves(self, as, each))
    return false;
  as->whole = find_order(as);
  return true;
}

rec_status classic_recognise(board *self) {
  if (self->height != 1 || (size_t)self->width != self->square_count || self->wrap_x ||
      self->wrap_y || self->alphabet.count != 3 || self->puzzle.judge.is_goal)
    return REC_OK;
  instance each = {0};
  rec_status status = instances_begin(&each, self, board_memory(self), false);
  classic frogs_first = {.creature = {FROG_GAP, FROG_FROG, FROG_TOAD}};
  classic toads_first = {.creature = {FROG_GAP, FROG_TOAD, FROG_FROG}};
  const classic *found = NULL;
  if (status == REC_OK && fits(self, &frogs_first, &each))
    found = &frogs_first;
  else if (status == REC_OK && fits(self, &toads_first, &each))
    found = &toads_first;
  array_free(board_memory(self), &each.cells);
  if (found)
    self->classic = memory_copy(board_memory(self), found, sizeof *found);
  return found && !self->classic ? REC_NO_MEMORY : status;
}

/* ---- Lost positions ---- */

static const board *board_of(const space *within) {
  return (const board *)within->puzzle;
}

static uint32_t find_gap(const board *self, const uint64_t *key) {
  size_t word = 0;
  while (!fields_holding(&self->packing, key, word, EMPTY))
    word++;
  return lowest_square(&self->packing, word, fields_holding(&self->packing, key, word, EMPTY));
}

static void read_creatures(const board *self, const uint64_t *key, uint32_t first, size_t count,
                           uint8_t *cells) {
  for (uint32_t i = 0; i < count; i++)
    cells[i] = self->classic->creature[symbol_at(&self->packing, key, first + i)];
}

/* The squares that lie within four of the gap. */
typedef struct window {
  uint8_t cells[9];
  size_t size, gap;
} window;

static window window_on(const board *self, const uint64_t *key) {
  uint32_t gap = find_gap(self, key), first = gap - (uint32_t)least(gap, 4);
  window near = {.size = (size_t)least(gap + 5, self->square_count) - first, .gap = gap - first};
  read_creatures(self, key, first, near.size, near.cells);
  return near;
}

void classic_drop_lost(const space *within, successors *children, size_t first) {
  size_t kept = first;
  for (size_t i = first; i < children->count; i++) {
    window near = window_on(board_of(within), children->keys + i * within->words);
    if (!frog_is_lost_near_gap(near.cells, near.size, near.gap))
      successors_copy(within, children, kept++, i);
  }
  children->count = kept;
}

/* ---- The solver ---- */

static bool has_goal_to_match(const board *self, const uint64_t *start) {
  const packing *layout = &self->packing;
  for (size_t i = 0; i < self->goals.count; i++)
    if (count_symbol(layout, self->goals.items[i].words + layout->words, 1) ==
        count_symbol(layout, start, 1))
      return true;
  return false;
}

static classic_puzzle spell_out(const board *self) {
  classic_puzzle puzzle = {.rules = self->classic->rules};
  for (size_t move = 0; move < FROG_MOVES; move++) {
    for (size_t over = OVER_OTHER; over <= OVER_OWN; over++) {
      uint32_t id = self->classic->lanes[move][over];
      if (id != NO_LANE)
        puzzle.spellings[move][over] = (frog_spelling){
            self->rules.items[self->lanes.items[id].rule].name, self->lanes.items[id].dx < 0};
    }
  }
  return puzzle;
}

rec_status classic_board_solver(space *within, bool cheapest, solver **found) {
  const board *self = board_of(within);
  if (!self->classic->whole || within->uniform_cost == 0 || within->calls_host ||
      !has_goal_to_match(self, within->start))
    return REC_OK;
  uint8_t *cells = memory_new(within->memory, self->square_count, 1);
  if (!cells)
    return REC_NO_MEMORY;
  read_creatures(self, within->start, 0, self->square_count, cells);
  classic_puzzle puzzle = spell_out(self);
  rec_status status =
      classic_find_solver(within, &puzzle, cells, self->square_count, cheapest, found);
  memory_free(within->memory, cells);
  return status;
}
