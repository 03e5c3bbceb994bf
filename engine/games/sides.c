#include "games/sides.h"

#include "board/board.h"

static rec_status open_side(sides *self, const task *owner, player mover) {
  const space *whole = owner->space;
  const rec_puzzle *side = board_side(whole->puzzle, mover);
  TRY(space_open(side, owner->memory, side->start, &self->of[mover], whole->error));
  /* The other player's moves may change which pieces there are. */
  proof_request wanted = {.other_pieces = true, .tuning = owner->inquiry->tuning};
  self->of[mover]->pace = whole->pace;
  TRY(self->of[mover]->kind->prove(self->of[mover], wanted));
  INVARIANT(self->of[mover]->words == whole->words);
  self->of[mover]->pace = NULL;
  return REC_OK;
}

rec_status sides_open(sides *self, const task *owner) {
  self->whole = owner->space;
  TRY(open_side(self, owner, LEFT));
  return open_side(self, owner, RIGHT);
}

rec_status sides_expand(sides *self, player mover, key_list parents, move_detail detail) {
  self->of[mover]->error = self->whole->error;
  return space_expand(self->of[mover], parents, (move_query){.detail = detail}, &self->children);
}

void sides_close(sides *self, memory *account) {
  space_close(self->of[LEFT]);
  space_close(self->of[RIGHT]);
  successors_free(account, &self->children);
}
