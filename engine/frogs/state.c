/* The Frogs and Toads helpers: one row, one space, and the rules. */
#include "frogs/state.h"

#include <string.h>

#include "base/error.h"

rec_status rec_make_state(size_t frogs, size_t toads, rec_state *state, rec_error *error) {
  if (frogs > REC_MAX_CREATURES || toads > REC_MAX_CREATURES)
    return FAIL(error, REC_TOO_LARGE, "frogs and toads are limited to 100,000 a side");
  memset(state->squares, REC_FROG, frogs);
  state->squares[frogs] = REC_SPACE;
  memset(state->squares + frogs + 1, REC_TOAD, toads);
  state->size = frogs + 1 + toads;
  return REC_OK;
}

rec_status rec_check_state(rec_state state, rec_error *error) {
  size_t spaces = 0;
  for (size_t i = 0; i < state.size; i++) {
    if (state.squares[i] > REC_TOAD)
      return FAIL(error, REC_INVALID, "square %zu is not REC_SPACE, REC_FROG or REC_TOAD", i);
    spaces += state.squares[i] == REC_SPACE;
  }
  if (spaces == 0)
    return FAIL(error, REC_INVALID, "the state has no space: it needs exactly one empty square");
  if (spaces > 1)
    return FAIL(error, REC_INVALID, "the state has %zu spaces: it needs exactly one empty square",
                spaces);
  return REC_OK;
}

size_t rec_find_space(rec_state state) {
  size_t index = 0;
  while (index < state.size && state.squares[index] != REC_SPACE)
    index++;
  return index;
}

bool rec_is_frog(rec_state state, size_t index) {
  return index < state.size && state.squares[index] == REC_FROG;
}

bool rec_is_toad(rec_state state, size_t index) {
  return index < state.size && state.squares[index] == REC_TOAD;
}

bool rec_is_win(rec_state state) {
  size_t index = 0;
  while (rec_is_toad(state, index))
    index++;
  if (index == state.size || state.squares[index++] != REC_SPACE)
    return false;
  while (rec_is_frog(state, index))
    index++;
  return index == state.size;
}

rec_status frog_state_move(rec_state state, size_t index, size_t first, rec_error *error) {
  TRY(rec_check_state(state, error));
  size_t space = rec_find_space(state), number = index + first;
  if (index >= state.size)
    return FAIL(error, REC_INVALID, "square %td is off the board, which runs from %zu to %zu",
                (ptrdiff_t)number, first, state.size - 1 + first);
  if (index == space)
    return FAIL(error, REC_INVALID, "square %zu is empty, so there is nothing to move", number);
  bool is_frog = rec_is_frog(state, index);
  const char *creature = is_frog ? "frog" : "toad";
  if (is_frog != (index < space))
    return FAIL(error, REC_INVALID, "the %s at %zu can only move %s, but the space is at %zu",
                creature, number, is_frog ? "right" : "left", space + first);
  if ((is_frog ? space - index : index - space) > 2)
    return FAIL(error, REC_INVALID,
                "the %s at %zu is too far from the space at %zu: it can step, or hop over one",
                creature, number, space + first);
  frog_state_swap(state, index, space);
  return REC_OK;
}

rec_status rec_move_creature(rec_state state, size_t index, rec_error *error) {
  return frog_state_move(state, index, 0, error);
}
