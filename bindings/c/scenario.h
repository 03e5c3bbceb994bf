/* What scenarios need that plain Lua lacks. Each adds its functions to the table on top. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "bind.h"

void bind_open_machine(lua_State *L);
void bind_open_scenario_files(lua_State *L);

#endif
