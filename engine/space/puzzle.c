#include "space/puzzle.h"

#include "base/error.h"

rec_status puzzle_allocate(const rec_allocator *allocator, size_t size, rec_puzzle **puzzle,
                           rec_error *error) {
  memory account = memory_open(allocator);
  *puzzle = memory_new(&account, 1, size);
  if (!*puzzle)
    return error_finish(error, REC_NO_MEMORY);
  (*puzzle)->memory = account;
  return REC_OK;
}

rec_status puzzle_set_start(rec_puzzle *puzzle, rec_bytes start) {
  puzzle->start = (rec_bytes){memory_copy(&puzzle->memory, start.data, start.size), start.size};
  return puzzle->start.data ? REC_OK : REC_NO_MEMORY;
}

rec_status puzzle_conclude(rec_puzzle **puzzle, rec_status status, rec_error *error) {
  if (status != REC_OK) {
    rec_puzzle_free(*puzzle);
    *puzzle = NULL;
  }
  return error_finish(error, status);
}

rec_bytes rec_puzzle_start(const rec_puzzle *puzzle) {
  return puzzle->start;
}

bool rec_puzzle_has_goal(const rec_puzzle *puzzle) {
  return puzzle->has_goal;
}

void rec_puzzle_free(rec_puzzle *puzzle) {
  if (!puzzle)
    return;
  puzzle->destroy(puzzle);
  memory_free(&puzzle->memory, (char *)puzzle->start.data);
  memory_free(&puzzle->memory, puzzle);
}
