/* The Lua module, whole, for a program that embeds Lua:
 *
 *   luaL_requiref(L, "recursion", luaopen_recursion, 1);
 *
 * It reads no file, and needs only Lua's base library to be open. */
#ifndef RECURSION_LUA_H
#define RECURSION_LUA_H

#include "recursion/base.h"

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

REC_API int luaopen_recursion(struct lua_State *L);

#ifdef __cplusplus
}
#endif
#endif
