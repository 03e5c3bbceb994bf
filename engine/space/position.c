#include "space/position.h"

#include "space/successors.h"

struct rec_position {
  memory memory;
  space *space; /* opened at this position */
  rec_bytes text;
  bool expanded;
  successors children;
  ARRAY(rec_move) moves;
  u64_array records;  /* for each move: its details, squares, path and text, in whole words */
  move_report report; /* of the latest */
};

static rec_status read_position(rec_position *self, const rec_puzzle *puzzle, rec_bytes text,
                                rec_error *error) {
  TRY(space_open(puzzle, &self->memory, text, &self->space, error));
  TRY(self->space->kind->decode(self->space, self->space->start, &text));
  self->text = (rec_bytes){memory_copy(&self->memory, text.data, text.size), text.size};
  return self->text.data ? REC_OK : REC_NO_MEMORY;
}

rec_status rec_position_new(const rec_puzzle *puzzle, rec_bytes text, rec_position **position,
                            rec_error *error) {
  *position = NULL;
  memory account = memory_open(&puzzle->memory.allocator);
  rec_position *self = memory_new(&account, 1, sizeof *self);
  if (!self)
    return error_finish(error, REC_NO_MEMORY);
  self->memory = account;
  rec_status status = read_position(self, puzzle, text, error);
  if (status == REC_OK)
    *position = self;
  else
    rec_position_free(self);
  return error_finish(error, status);
}

rec_bytes rec_position_text(const rec_position *position) {
  return position->text;
}

/* A script's keys may be numbers that hold only within one space. */
rec_bytes position_key(const rec_position *position) {
  const space *at = position->space;
  if (at->puzzle->scripted)
    return position->text;
  return (rec_bytes){(const char *)at->start, at->words * sizeof *at->start};
}

rec_status rec_position_is_goal(rec_position *position, bool *is_goal, rec_error *error) {
  space *at = position->space;
  at->error = error;
  return error_finish(error, space_find_goals(at, one_key(at->start), is_goal));
}

rec_move_details move_details(const char *piece, const uint32_t *path, size_t path_length,
                              uint32_t centre) {
  if (!piece)
    return (rec_move_details){.from = REC_NO_SQUARE, .to = REC_NO_SQUARE, .centre = centre};
  return (rec_move_details){piece, path[0], path[path_length - 1], path, path_length, centre};
}

const rec_move_details *rec_move_details_of(const rec_move *move) {
  static const rec_move_details none = {
      .from = REC_NO_SQUARE, .to = REC_NO_SQUARE, .centre = REC_NO_SQUARE};
  return move->squares ? (const rec_move_details *)(const void *)move->squares - 1 : &none;
}

static size_t record_words(const rec_move *move, size_t path_length) {
  size_t squares = (move->square_count + path_length) * sizeof(uint32_t);
  return (sizeof(rec_move_details) + squares + move->position.size) / sizeof(uint64_t) + 1;
}

static char *put(char *at, const void *data, size_t size) {
  if (size > 0)
    memcpy(at, data, size);
  return at + size;
}

static rec_status add_move(rec_position *self, size_t child) {
  space *at = self->space;
  move_report *report = &self->report;
  report->squares.count = report->path.count = 0;
  *report =
      (move_report){.squares = report->squares, .path = report->path, .centre = REC_NO_SQUARE};
  TRY(at->kind->describe(at, self->children.keys + child * at->words, self->children.moves[child],
                         report));
  rec_move move = {report->position, report->name, self->children.costs[child],
                   .square_count = report->squares.count};
  size_t words = record_words(&move, report->path.count);
  if (!array_reserve(&self->memory, &self->records, words))
    return REC_NO_MEMORY;
  rec_move_details details =
      move_details(report->piece, report->path.items, report->path.count, report->centre);
  char *end = put((char *)(self->records.items + self->records.count), &details, sizeof details);
  end = put(end, report->squares.items, report->squares.count * sizeof(uint32_t));
  end = put(end, report->path.items, report->path.count * sizeof(uint32_t));
  *put(end, move.position.data, move.position.size) = '\0';
  self->records.count += words;
  return array_push(&self->memory, &self->moves, move);
}

/* The records have stopped moving, so the moves can point into them. */
static void link_moves(rec_position *self) {
  uint64_t *record = self->records.items;
  for (size_t i = 0; i < self->moves.count; i++) {
    rec_move *move = &self->moves.items[i];
    rec_move_details *details = (rec_move_details *)record;
    const uint32_t *squares = (uint32_t *)(details + 1), *path = squares + move->square_count;
    move->squares = move->square_count > 0 ? squares : NULL;
    details->path = details->piece ? path : NULL;
    move->position.data = (const char *)(path + details->path_length);
    record += record_words(move, details->path_length);
  }
}

static rec_status list_moves(rec_position *self) {
  self->moves.count = self->records.count = 0;
  move_query query = {.detail = MOVES_NAMED};
  TRY(space_expand(self->space, one_key(self->space->start), query, &self->children));
  for (size_t i = 0; i < self->children.count; i++)
    TRY(add_move(self, i));
  link_moves(self);
  self->expanded = true;
  return REC_OK;
}

rec_status rec_position_moves(rec_position *position, const rec_move **moves, size_t *count,
                              rec_error *error) {
  position->space->error = error;
  rec_status status = position->expanded ? REC_OK : list_moves(position);
  *moves = position->moves.items;
  *count = status == REC_OK ? position->moves.count : 0;
  return error_finish(error, status);
}

/* The key is made in the free place past the children. */
rec_status position_find_move(rec_position *from, rec_bytes to, const rec_move **move,
                              rec_error *error) {
  space *at = from->space;
  const rec_move *moves;
  size_t count;
  *move = NULL;
  TRY(rec_position_moves(from, &moves, &count, error));
  TRY(successors_reserve(at, &from->children, 1));
  key_list keys = successors_keys(at, &from->children);
  TRY(at->kind->encode(at, to, key_at(keys, count)));
  for (size_t i = 0; i < count && !*move; i++)
    if (keys_equal(key_at(keys, i), key_at(keys, count), at->words))
      *move = &moves[i];
  return REC_OK;
}

void rec_position_free(rec_position *position) {
  if (!position)
    return;
  memory *account = &position->memory;
  space_close(position->space);
  successors_free(account, &position->children);
  array_free(account, &position->moves);
  array_free(account, &position->records);
  array_free(account, &position->report.squares);
  array_free(account, &position->report.path);
  memory_free(account, (char *)position->text.data);
  memory_free(account, position);
}
