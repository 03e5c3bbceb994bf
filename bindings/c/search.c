/* The search userdata: steps a search, watches for progress and Ctrl-C, and reads its result. */
#include "base/big.h"
#include "ctrl_c.h"
#include "puzzle.h"
#include "search/task.h"

#define SEARCH_TYPE "recursion.search"
#define PROGRESS_SECONDS 0.2

enum { PUZZLE_SLOT = 1, PROGRESS_SLOT };

typedef struct search_handle {
  handle handle;
  rec_question question;
  size_t reported;      /* bytes that the collector has been told of */
  double next_progress; /* in the search's own seconds */
  /* During a step: */
  puzzle_call *call;
  ctrl_c ctrl_c;
  bool interrupted, progress_failed;
} search_handle;

static void set_seconds(lua_State *L, const rec_result *result) {
  lua_pushnumber(L, result->seconds);
  lua_setfield(L, -2, "seconds");
}

/* ---- Watching ---- */

static int call_progress(lua_State *L) {
  const rec_result *so_far = lua_touserdata(L, 2);
  lua_settop(L, 1);
  lua_createtable(L, 0, 3);
  bind_set_integer(L, "states", so_far->visited);
  bind_set_integer(L, "depth", so_far->depth);
  set_seconds(L, so_far);
  lua_call(L, 1, 1);
  return 1;
}

/* The search is the first value on the stack. */
static bool report_progress(search_handle *self, const rec_result *so_far) {
  lua_State *L = self->call->L;
  int top = lua_gettop(L);
  bool cancelled = false;
  self->next_progress = so_far->seconds + PROGRESS_SECONDS;
  lua_pushcfunction(L, call_progress);
  if (lua_getiuservalue(L, 1, PROGRESS_SLOT) == LUA_TFUNCTION) {
    lua_pushlightuserdata(L, (void *)so_far);
    self->progress_failed = !puzzle_pcall(self->call, 2);
    cancelled = self->progress_failed || (lua_isboolean(L, -1) && !lua_toboolean(L, -1));
  }
  lua_settop(L, top);
  return !cancelled;
}

static bool watch(void *user, const rec_result *so_far) {
  search_handle *self = user;
  self->interrupted = ctrl_c_pressed(&self->ctrl_c);
  if (self->interrupted || self->handle.closed)
    return false;
  return so_far->seconds < self->next_progress || report_progress(self, so_far);
}

/* ---- Results ---- */

static void set_status(lua_State *L, const search_handle *self, rec_outcome outcome) {
  static const char *const words[] = {
      [REC_SOLVED] = "solved",         [REC_UNSOLVABLE] = "unsolvable",
      [REC_COMPLETE] = "complete",     [REC_STOPPED_STATES] = "states",
      [REC_STOPPED_DEPTH] = "depth",   [REC_STOPPED_TIME] = "time",
      [REC_STOPPED_MEMORY] = "memory", [REC_STOPPED_CANCELLED] = "cancelled"};
  bool stopped = outcome >= REC_STOPPED_STATES;
  lua_pushstring(L, stopped ? "stopped" : words[outcome]);
  lua_setfield(L, -2, "status");
  if (stopped) {
    lua_pushstring(L, self->interrupted ? "interrupted" : words[outcome]);
    lua_setfield(L, -2, "reason");
  }
}

static void set_census(lua_State *L, const rec_result *result) {
  lua_createtable(L, (int)result->layer_count, 0);
  for (size_t i = 0; i < result->layer_count; i++) {
    lua_pushinteger(L, (lua_Integer)result->layers[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, "layers");
  if (result->symmetries > 0)
    bind_set_integer(L, "symmetries", result->symmetries);
  if (result->outcome != REC_COMPLETE)
    return;
  bind_set_integer(L, "states", result->states);
  bind_set_integer(L, "goals", result->goals);
  bind_set_integer(L, "dead_ends", result->dead_ends);
}

static void push_result(lua_State *L, const search_handle *self, const rec_result *result) {
  lua_createtable(L, 0, 8);
  set_status(L, self, result->outcome);
  bind_set_integer(L, "visited", result->visited);
  set_seconds(L, result);
  if (self->question == REC_CENSUS || self->question == REC_CENSUS_SYMMETRIC) {
    set_census(L, result);
  } else if (self->question == REC_ANALYSE && result->outcome == REC_COMPLETE) {
    bind_set_integer(L, "states", result->states);
    bind_set_integer(L, "winnable", result->winnable);
  } else if (result->infinite) {
    lua_pushboolean(L, true);
    lua_setfield(L, -2, "infinite");
  } else if (result->count) {
    bind_push_whole(L, big_view(result->count));
    lua_setfield(L, -2, "count");
  }
}

/* ---- Methods ---- */

static int advance(lua_State *L, search_handle *self, uint64_t work) {
  rec_search *search = self->handle.object;
  puzzle_call call;
  self->call = &call;
  self->ctrl_c = ctrl_c_watch(L);
  puzzle_enter(L, 1, &call);
  rec_status status = rec_search_step(search, work, &call.error);
  self->call = NULL;
  puzzle_leave(&call, self->progress_failed ? REC_CALLBACK : status);
  size_t held = rec_search_memory(search), told = self->reported;
  if (held > told) {
    self->reported = held;
    bind_report_memory(L, held - told);
  }
  const rec_result *result = rec_search_result(search);
  if (result->outcome == REC_RUNNING)
    return 0;
  push_result(L, self, result);
  if (result->outcome != REC_SOLVED)
    return 1;
  lua_getiuservalue(L, 1, PUZZLE_SLOT);
  route_push(L, -1, search);
  lua_remove(L, -2);
  return 2;
}

static int advance_protected(lua_State *L) {
  search_handle *self = lua_touserdata(L, 1);
  return advance(L, self, lua_isnil(L, 2) ? UINT64_MAX : (uint64_t)lua_tointeger(L, 2));
}

/* Returns nothing, or the result and any route. It counts as a use throughout, so that the result
 * can still be read if a callback closes the search. An error closes it, as it cannot go on. */
static int step(lua_State *L) {
  handle *self = handle_check(L, 1, SEARCH_TYPE);
  lua_settop(L, 2);
  lua_pushcfunction(L, advance_protected);
  lua_pushvalue(L, 1);
  lua_pushvalue(L, 2);
  self->users++;
  int status = lua_pcall(L, 2, LUA_MULTRET, 0);
  self->closed |= status != LUA_OK;
  handle_drop(self);
  return status == LUA_OK ? lua_gettop(L) - 2 : lua_error(L);
}

static int push_distance(lua_State *L, uint64_t distance) {
  if (distance == REC_LOST)
    lua_pushnil(L);
  else
    lua_pushinteger(L, (lua_Integer)distance);
  return 1;
}

static int distance(lua_State *L) {
  handle *self = handle_check(L, 1, SEARCH_TYPE);
  lua_settop(L, 2);
  rec_bytes position = puzzle_to_position(L, (puzzle_handle *)self->parent, 2);
  uint64_t cost;
  puzzle_call call;
  puzzle_enter(L, 1, &call);
  puzzle_leave(&call, rec_analysis_distance(self->object, position, &cost, &call.error));
  return push_distance(L, cost);
}

static int hint(lua_State *L) {
  handle *self = handle_check(L, 1, SEARCH_TYPE);
  lua_settop(L, 2);
  lua_getiuservalue(L, 1, PUZZLE_SLOT);
  handle *position = puzzle_open_position(L, 3, 2);
  const rec_move *move;
  puzzle_call call;
  puzzle_enter(L, 1, &call);
  puzzle_leave(&call, rec_analysis_hint(self->object, position->object, &move, &call.error));
  if (move)
    puzzle_push_move(L, call.puzzle, move);
  else
    lua_pushnil(L);
  return 1;
}

/* Returns the key of the position, and its distance. */
static int hardest(lua_State *L) {
  handle *self = handle_check(L, 1, SEARCH_TYPE);
  rec_bytes position;
  uint64_t cost;
  rec_error error;
  bind_check(L, rec_analysis_hardest(self->object, &position, &cost, &error), &error);
  lua_pushlstring(L, position.data, position.size);
  return 1 + push_distance(L, cost);
}

/* ---- Making one ---- */

/* The option, or 0, from the table that is the third argument. */
static uint64_t whole_option(lua_State *L, const char *name) {
  lua_getfield(L, 3, name);
  uint64_t value = (uint64_t)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

static rec_options read_options(lua_State *L, const puzzle_handle *puzzle) {
  luaL_checktype(L, 3, LUA_TTABLE);
  rec_options options = {.max_states = whole_option(L, "max_states"),
                         .max_depth = whole_option(L, "max_depth"),
                         .max_memory = clamp_to_size(whole_option(L, "max_memory")),
                         .threads = (unsigned)whole_option(L, "threads"),
                         .watch = watch};
  options.limit_depth = lua_getfield(L, 3, "max_depth") != LUA_TNIL;
  lua_getfield(L, 3, "max_seconds");
  options.max_seconds = lua_tonumber(L, -1);
  if (lua_getfield(L, 3, "from") != LUA_TNIL)
    options.from = puzzle_to_position(L, puzzle, -1);
  return options;
}

static void free_search(void *search) {
  rec_search_free(search);
}

/* core.search(puzzle, question, options, speed-ups to switch off, eager) */
static int new_search(lua_State *L) {
  static const char *const questions[] = {[REC_SOLVE_SHORTEST] = "solve shortest",
                                          [REC_SOLVE_DFS] = "solve dfs",
                                          [REC_SOLVE_IDA] = "solve ida",
                                          [REC_COUNT_ALL] = "count all",
                                          [REC_COUNT_SHORTEST] = "count shortest",
                                          [REC_COUNT_SIMPLE] = "count simple",
                                          [REC_LIST_SIMPLE] = "list simple",
                                          [REC_LIST_SHORTEST] = "list shortest",
                                          [REC_CENSUS] = "census",
                                          [REC_CENSUS_SYMMETRIC] = "census symmetric",
                                          [REC_ANALYSE] = "analyse",
                                          NULL};
  const puzzle_handle *puzzle = handle_check(L, 1, PUZZLE_TYPE);
  rec_question question = (rec_question)luaL_checkoption(L, 2, NULL, questions);
  tuning switches = {(unsigned)luaL_checkinteger(L, 4), lua_toboolean(L, 5)};
  rec_options options = read_options(L, puzzle);
  search_handle *self = handle_new(L, SEARCH_TYPE, sizeof *self, 2, 1, free_search);
  self->question = question;
  options.user = self;
  lua_getfield(L, 3, "progress");
  lua_setiuservalue(L, -2, PROGRESS_SLOT);
  rec_search *search;
  rec_error error;
  bind_check(L, search_create(puzzle->handle.object, question, &options, switches, &search, &error),
             &error);
  self->handle.object = search;
  return 1;
}

void bind_open_search(lua_State *L) {
  const luaL_Reg methods[] = {{"step", step},       {"distance", distance},    {"hint", hint},
                              {"hardest", hardest}, {"close", handle_release}, {NULL, NULL}};
  bind_define(L, SEARCH_TYPE, methods, handle_release);
  route_define(L);
  lua_pushcfunction(L, new_search);
  lua_setfield(L, -2, "search");
}
