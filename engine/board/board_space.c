/* A board as a space: the plain matcher at first, and whatever can then be proved of the rules. */
#include <string.h>

#include "base/machine.h"
#include "board/grading.h"
#include "board/patterns.h"
#include "frogs/recognise.h"

/* Such a board is searched in less time than it takes to table its symmetries. */
enum { TINY_KEY_BITS = 16 };

typedef struct board_space {
  space space;
  const board *board;
  code_points characters; /* scratch for reading a position */
  byte_array text;        /* and for writing one */
  bool drops_lost;
  uint8_t *gains;
  symmetry symmetry;
  patterns forward, backward;
} board_space;

static rec_status encode(space *base, rec_bytes position, uint64_t *key) {
  board_space *self = (board_space *)base;
  const board *on = self->board;
  TRY(picture_read(on, base->memory, position, "the position", &self->characters, base->error));
  memset(key, 0, base->words * sizeof *key);
  for (uint32_t square = 0; square < on->square_count; square++) {
    int32_t character = self->characters.items[square];
    int symbol = symbol_find(on, character);
    if (symbol == NO_SYMBOL)
      return FAIL(base->error, REC_INVALID,
                  "the position has \"%s\" on square %u, but that is no piece of this puzzle",
                  glyph_of(character).text, square + 1);
    flip_at(&on->packing, key, square, (uint64_t)symbol);
  }
  return REC_OK;
}

static rec_status decode(space *base, const uint64_t *key, rec_bytes *position) {
  board_space *self = (board_space *)base;
  TRY(picture_write(self->board, base->memory, key, &self->text));
  *position = (rec_bytes){self->text.items, self->text.count};
  return REC_OK;
}

static rec_status expand(space *base, key_list parents, move_query query, successors *children) {
  const board_space *self = (board_space *)base;
  if (query.backward)
    return patterns_expand(&self->backward, base, parents, query, children);
  size_t first = children->count;
  if (self->forward.board)
    TRY(patterns_expand(&self->forward, base, parents, query, children));
  else
    for (uint32_t i = 0; i < parents.count; i++)
      TRY(match_expand(base, key_at(parents, i), i, query, self->gains, children));
  if (self->drops_lost)
    classic_drop_lost(base, children, first);
  return REC_OK;
}

static void match_goals(space *base, key_list keys, bool *flags) {
  goals_match(((board_space *)base)->board, keys, flags);
}

static rec_status describe(space *base, uint32_t id, const char **name, u32_array *squares) {
  const board *on = ((board_space *)base)->board;
  placing at = on->placings.items[id];
  *name = rule_of(on, at)->name;
  for (size_t i = 0; i < rule_of(on, at)->length; i++)
    TRY(array_push(base->memory, squares, placing_square(on, at, i)));
  return REC_OK;
}

static void canonicalise(space *base, key_list keys) {
  images_canonicalise(&((board_space *)base)->symmetry, keys);
}

static void count_images(space *base, key_list keys, uint8_t *counts) {
  images_count(&((board_space *)base)->symmetry, keys, counts);
}

/* ---- Proofs ---- */

static bool has_one_gap(const board_space *self) {
  return count_symbol(&self->board->packing, self->space.start, EMPTY) == 1 &&
         !rules_may_change(self->board, EMPTY, 1) && !rules_may_change(self->board, EMPTY, -1);
}

static bool is_classic(const board_space *self, tuning switches) {
  return self->board->classic && tuning_allows(switches, SPEEDUP_DEAD_POSITIONS) &&
         has_one_gap(self);
}

static rec_status prove_symmetry(board_space *self, rulebook *rules, proof_request wanted) {
  const board *on = self->board;
  bool tabled = images_can_be_tabled(on) && tuning_allows(wanted.tuning, SPEEDUP_SYMMETRY);
  bool tiny = on->square_count * on->packing.bits <= TINY_KEY_BITS && !wanted.tuning.eager;
  bool would_help = wanted.symmetry == SYMMETRY_OF_START && tabled && !tiny &&
                    instances_are_few(on) && !on->puzzle.judge.is_goal;
  if (wanted.symmetry != SYMMETRY_ALL && !would_help)
    return REC_OK;
  TRY(symmetry_find(&self->symmetry, rules, would_help ? self->space.start : NULL));
  self->space.symmetries = self->symmetry.count;
  return tabled && self->symmetry.count > 1 ? images_table(&self->symmetry, self->space.memory)
                                            : REC_OK;
}

static rec_status prove_layers(board_space *self, rulebook *rules, tuning switches) {
  space *base = &self->space;
  if (tuning_allows(switches, SPEEDUP_GRADING)) {
    self->gains = memory_new(base->memory, self->board->placings.count, sizeof *self->gains);
    if (!self->gains)
      return REC_NO_MEMORY;
    TRY(grading_find(self->board, &self->symmetry, base->memory, self->gains, &base->max_gain));
    base->selects_gain = true;
  }
  if (base->max_gain == 0 && tuning_allows(switches, SPEEDUP_REVERSIBILITY) &&
      instances_are_few(self->board))
    TRY(rulebook_is_reversible(rules, &base->reversible));
  return REC_OK;
}

/* The patterns may rely on there being one gap; a goal with any other number is out of reach. */
static rec_status list_goals(board_space *self) {
  space *base = &self->space;
  const board *on = self->board;
  for (size_t i = 0; i < on->goals.count; i++)
    if (!on->goals.items[i].exact)
      return REC_OK;
  for (size_t i = 0; !on->puzzle.judge.is_goal && i < on->goals.count; i++) {
    const uint64_t *key = on->goals.items[i].words + base->words;
    if (!self->backward.one_gap || count_symbol(&on->packing, key, EMPTY) == 1)
      TRY(words_append(base->memory, &base->goals, key, base->words));
  }
  return REC_OK;
}

static rec_status compile_patterns(board_space *self, proof_request wanted) {
  space *base = &self->space;
  pattern_plan plan = {false, has_one_gap(self), self->gains, base->max_gain};
  TRY(patterns_compile(&self->forward, self->board, base->memory, plan));
  if (!wanted.backward)
    return REC_OK;
  plan.backward = true;
  TRY(patterns_compile(&self->backward, self->board, base->memory, plan));
  base->invertible = self->backward.board != NULL;
  return list_goals(self);
}

static rec_status prove(space *base, proof_request wanted) {
  board_space *self = (board_space *)base;
  rulebook rules = {.board = self->board, .memory = base->memory};
  rec_status status = prove_symmetry(self, &rules, wanted);
  if (status == REC_OK && wanted.layers)
    status = prove_layers(self, &rules, wanted.tuning);
  rulebook_close(&rules);
  TRY(status);
  self->drops_lost = wanted.solutions_only && is_classic(self, wanted.tuning);
  self->forward.vectors = self->backward.vectors = self->symmetry.vectors =
      tuning_allows(wanted.tuning, SPEEDUP_VECTORS) && machine_has_vectors();
  return tuning_allows(wanted.tuning, SPEEDUP_PATTERNS) ? compile_patterns(self, wanted) : REC_OK;
}

static rec_status find_solver(space *base, bool cheapest, tuning switches, solver **found) {
  if (!is_classic((board_space *)base, switches))
    return REC_OK;
  return classic_board_solver(base, cheapest, found);
}

/* ---- Opening and closing ---- */

static void close_space(space *base) {
  board_space *self = (board_space *)base;
  array_free(base->memory, &self->characters);
  array_free(base->memory, &self->text);
  memory_free(base->memory, self->gains);
  symmetry_close(&self->symmetry, base->memory);
  patterns_close(&self->forward, base->memory);
  patterns_close(&self->backward, base->memory);
  memory_free(base->memory, self);
}

static const space_kind board_kind = {.encode = encode,
                                      .decode = decode,
                                      .expand = expand,
                                      .match_goals = match_goals,
                                      .describe = describe,
                                      .close = close_space,
                                      .prove = prove,
                                      .find_solver = find_solver,
                                      .canonicalise = canonicalise,
                                      .count_images = count_images};

rec_status board_open_space(const rec_puzzle *puzzle, memory *account, space **opened) {
  board_space *self = memory_new(account, 1, sizeof *self);
  if (!self)
    return REC_NO_MEMORY;
  const board *on = self->board = (const board *)puzzle;
  self->space = (space){.kind = &board_kind,
                        .puzzle = puzzle,
                        .memory = account,
                        .words = on->packing.words,
                        .small_keys = on->square_count * on->packing.bits < 64,
                        .uniform_cost = on->uniform_cost};
  *opened = &self->space;
  return REC_OK;
}
