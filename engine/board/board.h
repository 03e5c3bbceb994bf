/* A board puzzle: its model, what is kept of its text, and what every search of it would otherwise
 * work out again. It never changes once it is made. */
#ifndef BOARD_BOARD_H
#define BOARD_BOARD_H

#include "notation/settings.h"
#include "space/space.h"

struct legend;
struct model;

/* rec_puzzle_new_board, with settings. */
rec_status board_create(const rec_allocator *allocator, const rec_board *given,
                        board_settings settings, rec_puzzle **puzzle, rec_error *error);

/* Opens a space, at the puzzle's start, that has only the moves of some of its rules. It is ready
 * to expand any position, and is not to be proved. Its keys are the model's packing. Whether or not
 * this works, *opened must be closed. */
rec_status board_open_part(const rec_puzzle *puzzle, size_t first_rule, size_t rule_count,
                           memory *account, space **opened);

const struct model *board_model(const rec_puzzle *puzzle);
const struct legend *board_legend(const rec_puzzle *puzzle);

#endif
