/* What the `recursion` command asks of the system; nothing in the module itself calls these. */
#include "base/machine.h"

#include <limits.h>

#include "scenario.h"

static int cores(lua_State *L) {
  lua_pushinteger(L, machine_cores());
  return 1;
}

/* confine(bytes, cpu_seconds) */
static int confine(lua_State *L) {
  lua_Integer bytes = luaL_checkinteger(L, 1), seconds = luaL_checkinteger(L, 2);
  luaL_argcheck(L, bytes > 0, 1, "not positive");
  luaL_argcheck(L, seconds > 0, 2, "not positive");
  machine_confine((uint64_t)bytes, seconds < INT_MAX ? (unsigned)seconds : INT_MAX);
  return 0;
}

static int prepare_console(lua_State *L) {
  (void)L;
  machine_prepare_console();
  return 0;
}

void bind_open_machine(lua_State *L) {
  const luaL_Reg functions[] = {
      {"cores", cores}, {"confine", confine}, {"prepare_console", prepare_console}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
