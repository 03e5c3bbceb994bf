/* A visit to every position of a game, with the players moving in any order. */
#ifndef GAMES_TRAVERSAL_H
#define GAMES_TRAVERSAL_H

#include "recursion/value.h"
#include "search/task.h"

/* Both fail if a position can repeat. The first works out the value as it goes. The second only
 * proves that the game ends, and then hands over to minimax. */
extern const task_kind value_task, ending_task;

rec_status traversal_value(task *finished, rec_value **value);

#endif
