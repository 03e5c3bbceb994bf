/* Two-player games. A game's userdata is that of a board, made with `left_rules`. */
#ifndef BIND_GAME_H
#define BIND_GAME_H

#include "bind.h"

void game_open(lua_State *L);

#endif
