/* A game is a board whose rules are two players'. Its questions are searches of that board. */
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include "recursion/game.h"
#include "search/search.h"

static inline const rec_puzzle *game_board(const rec_game *game) {
  return (const rec_puzzle *)(const void *)game;
}

/* rec_game_new, for a board of today's size. */
rec_status game_create(const rec_allocator *allocator, const rec_board *given, size_t left_rules,
                       rec_game **game, rec_error *error);
/* All of the request but its options and tuning. */
rec_status game_request(rec_game_question number, search_request *request, rec_error *error);

#endif
