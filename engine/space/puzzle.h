/* What every kind of puzzle begins with, and the steps of its constructor. */
#ifndef SPACE_PUZZLE_H
#define SPACE_PUZZLE_H

#include "base/memory.h"
#include "recursion/puzzle.h"

struct space;

struct rec_puzzle {
  /* Sets *opened as soon as there is something to close. */
  rec_status (*open)(const rec_puzzle *self, memory *account, struct space **opened);
  /* Frees what the rest of the struct points to. */
  void (*destroy)(rec_puzzle *self);
  memory memory;
  rec_bytes start;
  rec_judge judge;
  bool has_goal;
  bool scripted;
};

rec_status puzzle_allocate(const rec_allocator *allocator, size_t size, rec_puzzle **puzzle,
                           rec_error *error);
rec_status puzzle_set_start(rec_puzzle *puzzle, rec_bytes start);
/* Frees the puzzle unless `status` is REC_OK. */
rec_status puzzle_conclude(rec_puzzle **puzzle, rec_status status, rec_error *error);

#endif
