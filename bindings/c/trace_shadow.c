#include "trace_shadow.h"

#include "base/error.h"

/* A call's text stops after this many values, lest `f(x, ...)` take quadratic memory. */
enum { MOST_VALUES = 250 };

enum { SITE_WORDS = 3 };

shadow shadow_open(rec_trace *trace) {
  return (shadow){.trace = trace,
                  .sites = store_open(&trace->memory, SITE_WORDS, 1),
                  .steps = store_open(&trace->memory, 1, 1)};
}

void shadow_close(shadow *stack) {
  array_free(&stack->trace->memory, &stack->frames);
  array_free(&stack->trace->memory, &stack->values);
  store_close(&stack->sites);
  store_close(&stack->steps);
}

static shadow_frame *top_frame(const shadow *stack) {
  return stack->frames.count > 0 ? &stack->frames.items[stack->frames.count - 1] : NULL;
}

bool shadow_is_on_top(const shadow *stack, const lua_Debug *frame) {
  return stack->frames.count > 0 && top_frame(stack)->identity == frame->i_ci;
}

/* ---- Asking the Lua layer, once for each definition and once for each line ---- */

/* Runs protected, with the inspector, the event and whether its line is wanted. */
static int inspect(lua_State *L) {
  lua_Debug *event = lua_touserdata(L, 2);
  bool wants_line = lua_toboolean(L, 3);
  lua_getfield(L, 1, wants_line ? "step" : "name");
  lua_getinfo(L, "fnl", event);
  if (wants_line)
    lua_pushinteger(L, event->currentline);
  else
    lua_pushstring(L, event->name);
  lua_call(L, 2, 1);
  return 1;
}

/* The answer is the empty text if there is none, as when the thread is about to overflow. */
static rec_status ask(shadow *stack, lua_State *L, lua_Debug *event, int box, bool wants_line,
                      uint64_t *answer) {
  lua_pushcfunction(L, inspect);
  lua_getiuservalue(L, box, TRACE_INSPECTOR);
  lua_pushlightuserdata(L, event);
  lua_pushboolean(L, wants_line);
  int status = lua_pcall(L, 3, 1, 0);
  caption shown = NEW_CAPTION;
  if (status == LUA_OK && lua_type(L, -1) == LUA_TSTRING)
    caption_add_escaped(&shown, bind_check_bytes(L, -1));
  lua_pop(L, 1);
  text_id text;
  TRY(status == LUA_ERRMEM ? REC_NO_MEMORY
                           : trace_intern(stack->trace, caption_text(&shown), &text));
  *answer = text;
  return REC_OK;
}

static rec_status follow_line(shadow *stack, lua_State *L, lua_Debug *event, int box) {
  if (!shadow_is_on_top(stack, event) || !top_frame(stack)->is_recorded)
    return REC_OK;
  uint64_t key = (uint64_t)top_frame(stack)->site << 32 | (uint32_t)event->currentline;
  size_t known = stack->steps.count, id;
  TRY(store_add(&stack->steps, &key, &id));
  if (id == known)
    TRY(ask(stack, L, event, box, true, store_value(&stack->steps, id)));
  trace_set_step(stack->trace, (text_id)*store_value(&stack->steps, id));
  return REC_OK;
}

/* Gives the name under which the function just entered is recorded, or 0. The table of known
 * functions decides, with a name or false; for the rest, where they were defined does. */
static rec_status identify(shadow *stack, lua_State *L, lua_Debug *event, int box,
                           shadow_frame *frame, text_id *name) {
  lua_getiuservalue(L, box, TRACE_KNOWN);
  lua_getinfo(L, "f", event);
  bool is_c = lua_iscfunction(L, -1), is_known = lua_rawget(L, -2) != LUA_TNIL;
  *name = (text_id)lua_tointeger(L, -1);
  lua_pop(L, 2);
  if (*name == 0 && (is_known || is_c))
    return REC_OK;

  lua_getinfo(L, "Su", event);
  const uint64_t key[SITE_WORDS] = {
      (uintptr_t)event->source,
      (uint64_t)event->linedefined << 32 | (uint32_t)event->lastlinedefined,
      (uint64_t)event->nups << 16 | (uint64_t)event->nparams << 8 | (uint64_t)is_known};
  size_t known = stack->sites.count, id;
  TRY(store_add(&stack->sites, key, &id));
  frame->site = (uint32_t)id;
  if (is_known) {
    frame->owner = (uint32_t)stack->trace->calls.count;
    return REC_OK;
  }
  if (id == known)
    TRY(ask(stack, L, event, box, false, store_value(&stack->sites, id)));
  *name = (text_id)*store_value(&stack->sites, id);
  return REC_OK;
}

/* ---- Arguments, results and errors ---- */

typedef struct value_list {
  int count;
  uint64_t fingerprint;
} value_list;

static rec_bytes listed_values(const shadow *stack) {
  return (rec_bytes){stack->values.count > 0 ? stack->values.items : "", stack->values.count};
}

/* Adds the frame's locals from `first`, in steps of 1 or -1, until there are no more or `most`. */
static rec_status list_locals(shadow *stack, lua_State *L, lua_Debug *event, int first, int most,
                              value_list *list) {
  for (int i = 0; i < most && list->count <= MOST_VALUES; i++) {
    if (!lua_getlocal(L, event, first > 0 ? first + i : first - i))
      break;
    caption shown = NEW_CAPTION;
    TRY(show_traced_value(L, &shown, &list->fingerprint));
    rec_bytes text = list->count < MOST_VALUES ? caption_text(&shown) : bytes_of("...");
    if (list->count == MOST_VALUES)
      list->fingerprint |= FINGERPRINT_PARTIAL;
    if (list->count++ > 0)
      TRY(bytes_append(&stack->trace->memory, &stack->values, ", ", 2));
    TRY(bytes_append(&stack->trace->memory, &stack->values, text.data, text.size));
  }
  return REC_OK;
}

/* Lists the named arguments of a call event, or the results of a return event. */
static rec_status list_transfers(shadow *stack, lua_State *L, lua_Debug *event, value_list *list) {
  stack->values.count = 0;
  lua_getinfo(L, "r", event);
  return list_locals(stack, L, event, event->ftransfer, event->ntransfer, list);
}

/* Pops the error. A message is shown bare, as Lua would print it. */
static rec_status intern_error(shadow *stack, lua_State *L, text_id *text) {
  caption shown = NEW_CAPTION;
  if (lua_type(L, -1) == LUA_TSTRING && lua_rawlen(L, -1) > 0) {
    caption_add_escaped(&shown, bind_check_bytes(L, -1));
    lua_pop(L, 1);
  } else {
    TRY(show_traced_value(L, &shown, &(uint64_t){0}));
  }
  return trace_intern(stack->trace, caption_text(&shown), text);
}

static void pop_frame(shadow *stack, rec_event_kind ending, text_id value) {
  if (stack->frames.items[--stack->frames.count].is_recorded)
    trace_leave(stack->trace, ending, value);
}

static rec_status unwind_to(shadow *stack, lua_State *L, size_t height) {
  text_id error;
  TRY(intern_error(stack, L, &error));
  while (stack->frames.count > height)
    pop_frame(stack, REC_EVENT_ERROR, error);
  return REC_OK;
}

rec_status shadow_fail(shadow *stack, lua_State *L) {
  lua_pushvalue(L, -1);
  return unwind_to(stack, L, 0);
}

/* The first event after an error is caught is the return of pcall's `false, error`, or the call
 * of a __close method with `object, error`. So the error is the second value either way, and is
 * still in its slot even if the method has no parameter for it. */
static void push_caught_error(lua_State *L, lua_Debug *event) {
  lua_getinfo(L, "ru", event);
  int second = 2;
  if (event->event == LUA_HOOKRET)
    second = event->ftransfer + 1;
  else if (event->isvararg && event->ntransfer < 2)
    second = event->ntransfer - 2;
  if (!lua_getlocal(L, event, second))
    lua_pushnil(L);
}

/* Makes `frame` the top of the shadow stack, if it is there at all. */
static rec_status catch_up(shadow *stack, lua_State *L, lua_Debug *event, const lua_Debug *frame) {
  size_t height = stack->frames.count;
  while (height > 0 && stack->frames.items[height - 1].identity != frame->i_ci)
    height--;
  if (height == 0 || height == stack->frames.count)
    return REC_OK;
  push_caught_error(L, event);
  return unwind_to(stack, L, height);
}

/* ---- Events ---- */

static rec_status follow_call(shadow *stack, lua_State *L, lua_Debug *event, int box) {
  lua_Debug caller;
  if (event->event == LUA_HOOKCALL && lua_getstack(L, 1, &caller))
    TRY(catch_up(stack, L, event, &caller));
  shadow_frame frame = {.identity = event->i_ci};
  frame.owner = stack->frames.count > 0 ? top_frame(stack)->owner : 0;
  if (shadow_is_on_top(stack, event) && !top_frame(stack)->is_recorded)
    stack->frames.count--; /* so that endless tail calls take no memory */

  text_id name;
  TRY(identify(stack, L, event, box, &frame, &name));
  frame.is_recorded = name != 0;
  TRY(array_push(&stack->trace->memory, &stack->frames, frame));
  if (!frame.is_recorded)
    return REC_OK;

  /* Functions may share a name; and each outer call makes its inner ones anew, over other values.
   */
  bool is_inner = frame.owner != stack->trace->calls.count;
  value_list args = {.fingerprint = fingerprint_word(frame.site, is_inner ? frame.owner + 1 : 0)};
  TRY(list_transfers(stack, L, event, &args));
  if (event->isvararg)
    TRY(list_locals(stack, L, event, -1, INT_MAX, &args));
  TRY(trace_enter(stack->trace, name, listed_values(stack), args.fingerprint));
  if (event->what[0] != 'C' || !trace_is_running(stack->trace))
    return REC_OK;
  event->currentline = -1; /* there will be no line event */
  return follow_line(stack, L, event, box);
}

static rec_status follow_return(shadow *stack, lua_State *L, lua_Debug *event) {
  TRY(catch_up(stack, L, event, event));
  text_id value = 0;
  for (bool is_listed = false; shadow_is_on_top(stack, event);) {
    if (top_frame(stack)->is_recorded && !is_listed) {
      TRY(list_transfers(stack, L, event, &(value_list){0}));
      TRY(trace_intern(stack->trace, listed_values(stack), &value));
      is_listed = true;
    }
    pop_frame(stack, REC_EVENT_RETURN, value);
  }
  return REC_OK;
}

rec_status shadow_follow(shadow *stack, lua_State *L, lua_Debug *event, int box) {
  switch (event->event) {
  case LUA_HOOKLINE:
  case LUA_HOOKCOUNT:
    return follow_line(stack, L, event, box);
  case LUA_HOOKRET:
    return follow_return(stack, L, event);
  default:
    return follow_call(stack, L, event, box);
  }
}
