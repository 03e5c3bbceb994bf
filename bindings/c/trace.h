/* A trace in Lua: one userdata owns the engine's log and whatever is writing to it.
 *
 * trace.c makes and reads it. trace_hook.c runs a Lua function, and trace_shadow.c records it,
 * with the help of trace_locals.c and trace_sites.c. trace_puzzle.c runs a puzzle. */
#ifndef BIND_TRACE_H
#define BIND_TRACE_H

#include "ctrl_c.h"
#include "show.h"
#include "trace/log.h"

#define TRACE_TYPE "recursion.trace"

/* Its user values. */
enum {
  TRACE_THREAD = 1,
  TRACE_KNOWN,
  TRACE_BUILTINS,
  TRACE_INSPECTOR,
  TRACE_PUZZLE,
  TRACE_USER_VALUES = TRACE_PUZZLE
};

typedef struct recorder recorder;

typedef struct trace_box {
  rec_trace *trace;
  recorder *recorder; /* NULL unless it traces a Lua function */
  ctrl_c watch;
  bool is_busy; /* the traced code is running, and might reach this very object */
} trace_box;

/* Pushes an empty box, and reads the arguments name, max_calls and max_seconds from the table at
 * index 1. */
trace_box *trace_push_box(lua_State *L, rec_trace_options *options);
/* The first argument, which is neither freed nor busy. */
trace_box *trace_check_box(lua_State *L);

/* core.trace_function, and the methods `advance` and `abandon` of what it makes. */
int recorder_new(lua_State *L);
int recorder_advance(lua_State *L);
void recorder_abandon(lua_State *L, trace_box *box);
void recorder_free(trace_box *box);
void recorder_open(lua_State *L);

/* core.trace_puzzle, and a step of what it makes, with its puzzle on top of the stack. */
int puzzle_trace_new(lua_State *L);
void puzzle_trace_step(lua_State *L, trace_box *box, uint64_t events);

#endif
