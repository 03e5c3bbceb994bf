/* A board as a space. */
#ifndef BOARD_BOARD_SPACE_H
#define BOARD_BOARD_SPACE_H

#include "board/compiled.h"

/* A puzzle's `open`. */
rec_status board_space_open(const rec_puzzle *puzzle, memory *account, space **opened);

#endif
