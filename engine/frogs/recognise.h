/* Finds the classic puzzle in a board. */
#ifndef FROGS_RECOGNISE_H
#define FROGS_RECOGNISE_H

#include "board/board.h"

/* Sets board.classic if every move is a classic one and every goal is a classic win. */
rec_status classic_recognise(board *self);
/* The rest are for such a board, from a start with one gap. */

/* Removes the children, from `first` on, that are known to be lost. */
void classic_drop_lost(const space *within, successors *children, size_t first);
/* Offers a solver, where the exercise's own search would give the same. */
rec_status classic_board_solver(space *within, bool cheapest, solver **found);

#endif
