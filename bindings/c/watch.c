#include "watch.h"

#include <math.h>

#include "puzzle.h"

#define PROGRESS_SECONDS 0.2

enum { WORKING_SLOTS = 4 };

void watch_begin(search_watch *self, lua_State *L) {
  self->L = L;
  self->ctrl_c = ctrl_c_watch(L);
  if (lua_isnil(L, -1)) {
    self->next_progress = HUGE_VAL;
    lua_pop(L, 1);
  } else {
    lua_rawsetp(L, LUA_REGISTRYINDEX, self);
  }
}

static int call_progress(lua_State *L) {
  const search_watch *self = lua_touserdata(L, 1);
  const rec_result *so_far = lua_touserdata(L, 2);
  lua_rawgetp(L, LUA_REGISTRYINDEX, self);
  lua_createtable(L, 0, 4);
  bind_set_integer(L, "states", so_far->visited);
  bind_set_integer(L, "depth", so_far->depth);
  if (self->bounded)
    bind_set_integer(L, "lower_bound", so_far->lower_bound);
  lua_pushnumber(L, so_far->seconds);
  lua_setfield(L, -2, "seconds");
  lua_call(L, 1, 1);
  return 1;
}

static bool report_progress(search_watch *self, const rec_result *so_far) {
  lua_State *L = self->L;
  int top = lua_gettop(L);
  self->next_progress = so_far->seconds + PROGRESS_SECONDS;
  lua_pushcfunction(L, puzzle_add_traceback);
  lua_pushcfunction(L, call_progress);
  lua_pushlightuserdata(L, self);
  lua_pushlightuserdata(L, (void *)so_far);
  self->failed = lua_pcall(L, 2, 1, top + 1) != LUA_OK;
  bool cancelled = self->failed || (lua_isboolean(L, -1) && !lua_toboolean(L, -1));
  if (self->failed)
    lua_rawsetp(L, LUA_REGISTRYINDEX, self); /* the key is there, so this takes no memory */
  lua_settop(L, top);
  return !cancelled;
}

bool watch_look(void *user, const rec_result *so_far) {
  search_watch *self = user;
  self->interrupted = ctrl_c_pressed(&self->ctrl_c);
  if (self->interrupted || self->search->closed)
    return false;
  bool due = so_far->seconds >= self->next_progress && lua_checkstack(self->L, WORKING_SLOTS);
  return !due || report_progress(self, so_far);
}

void watch_end(search_watch *self) {
  lua_State *L = self->L;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, self) == LUA_TNIL)
    return;
  lua_pushnil(L);
  lua_rawsetp(L, LUA_REGISTRYINDEX, self);
}
