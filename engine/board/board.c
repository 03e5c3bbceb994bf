/* Compiles a board's definition, stage by stage. */
#include "board/board.h"

#include "frogs/recognise.h"

const board_limits usual_limits = {.squares = 4096, .placings = 1000000};
const board_limits long_row_limits = {.squares = 300000, .placings = 8000000};

static rec_status choose_packing(board *self) {
  packing *layout = &self->packing;
  for (layout->bits = 1; (size_t)1 << layout->bits < self->alphabet.count;)
    layout->bits++;
  layout->per_word = 64 / layout->bits;
  layout->words = (self->square_count - 1) / layout->per_word + 1;
  layout->field = (UINT64_C(1) << layout->bits) - 1;
  for (unsigned i = 0; i < layout->per_word; i++) {
    layout->ones |= UINT64_C(1) << i * layout->bits;
    layout->tops = layout->ones << (layout->bits - 1);
    if (i == (self->square_count - 1) % layout->per_word)
      layout->last_tops = layout->tops;
  }
  layout->spots = memory_new(board_memory(self), self->square_count, sizeof *layout->spots);
  if (!layout->spots)
    return REC_NO_MEMORY;
  for (uint32_t square = 0; square < self->square_count; square++)
    layout->spots[square] =
        square / layout->per_word * 64 + square % layout->per_word * layout->bits;
  return REC_OK;
}

static rec_status spell_alphabet(board *self) {
  self->glyphs = memory_new(board_memory(self), self->alphabet.count, sizeof *self->glyphs);
  if (!self->glyphs)
    return REC_NO_MEMORY;
  for (size_t i = 0; i < self->alphabet.count; i++)
    self->glyphs[i] = glyph_of(self->alphabet.items[i]);
  return REC_OK;
}

static rec_status write_start(board *self) {
  memory *account = board_memory(self);
  uint64_t *key = memory_new(account, self->packing.words, sizeof *key);
  if (!key)
    return REC_NO_MEMORY;
  for (uint32_t square = 0; square < self->square_count; square++)
    flip_at(&self->packing, key, square, self->start[square]);
  byte_array text = {0};
  rec_status status = picture_write(self, account, key, &text);
  if (status == REC_OK)
    status = puzzle_set_start(&self->puzzle, (rec_bytes){text.items, text.count});
  array_free(account, &text);
  memory_free(account, key);
  return status;
}

static rec_status read_definition(board *self, const rec_board *given, rec_error *error) {
  TRY(picture_read_start(self, given->start, error));
  size_t start_pieces = self->alphabet.count;
  for (size_t i = 0; i < given->rule_count; i++) {
    TRY(rules_read(self, &given->rules[i], error));
    TRY(slips_check_names(self, &self->rules.items[i], start_pieces, error));
    TRY(placings_add(self, &given->rules[i], error));
  }
  for (size_t i = 0; i < given->goal_count; i++)
    TRY(goals_read(self, &given->goals[i], error));
  rules_fill_variables(self);
  if (!given->lenient)
    TRY(slips_find(self, error));
  for (size_t i = 0; i < given->rule_count; i++)
    TRY(slips_check_names(self, &self->rules.items[i], self->alphabet.count, error));
  return REC_OK;
}

static void destroy(rec_puzzle *puzzle) {
  board *self = (board *)puzzle;
  memory *account = board_memory(self);
  for (size_t i = 0; i < self->rules.count; i++) {
    memory_free(account, self->rules.items[i].before);
    memory_free(account, self->rules.items[i].name);
    array_free(account, &self->rules.items[i].variables);
  }
  for (size_t i = 0; i < self->goals.count; i++) {
    memory_free(account, self->goals.items[i].terms);
    memory_free(account, self->goals.items[i].words);
    array_free(account, &self->goals.items[i].quotas);
  }
  void *blocks[] = {self->points,       self->square_at,      self->alphabet.items, self->glyphs,
                    self->start,        self->packing.spots,  self->rules.items,    self->classic,
                    self->lanes.items,  self->placings.items, self->goals.items,    self->anchored,
                    self->tracks.items, self->anchored_starts};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    memory_free(account, blocks[i]);
}

static rec_status compile(board *self, const rec_board *given, board_limits limits,
                          rec_error *error) {
  self->puzzle.open = board_open_space;
  self->puzzle.destroy = destroy;
  self->puzzle.judge = given->judge;
  self->puzzle.has_goal = given->goal_count > 0 || given->judge.is_goal;
  self->limits = limits;
  self->wrap_x = given->wrap_x;
  self->wrap_y = given->wrap_y;
  TRY(read_definition(self, given, error));
  TRY(spell_alphabet(self));
  TRY(choose_packing(self));
  TRY(write_start(self));
  TRY(goals_pack(self));
  TRY(match_index(self));
  return classic_recognise(self);
}

rec_status board_create(const rec_allocator *allocator, const rec_board *given, board_limits limits,
                        rec_puzzle **puzzle, rec_error *error) {
  TRY(puzzle_allocate(allocator, sizeof(board), puzzle, error));
  return puzzle_conclude(puzzle, compile((board *)*puzzle, given, limits, error), error);
}
