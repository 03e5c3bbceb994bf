/* Methods of a puzzle that show a board to Lua, which parses no picture itself. meta/puzzle.lua
 * gives their types. */
#ifndef BIND_BOARD_VIEW_H
#define BIND_BOARD_VIEW_H

#include "bind.h"

void board_view_define(lua_State *L);

int board_view_key(lua_State *L);
int board_view_cells(lua_State *L);
int board_view_draw(lua_State *L);
int board_view_layout(lua_State *L);
int board_view_advice(lua_State *L);
int board_view_dump(lua_State *L);

#endif
