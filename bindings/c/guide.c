#include "guide.h"

#include "recursion/guide.h"
#include "search.h"
#include "search/kept_guide.h"

#define GUIDE_TYPE "recursion.guide"

void guide_read_option(lua_State *L, int index, rec_options *options) {
  int type = lua_getfield(L, index, "guide");
  options->no_guide = type == LUA_TBOOLEAN && !lua_toboolean(L, -1);
  if (type == LUA_TUSERDATA)
    options->guide = ((handle *)handle_check(L, -1, GUIDE_TYPE))->object;
}

/* Pushes a userdata that holds the parts and their arrays, and keeps the list at `index`, whose
 * items are strings of pieces, or else the numbers of squares with a 0 after each part's. */
static rec_guide_parts *push_parts(lua_State *L, int index, rec_guide_kind kind) {
  size_t count = (size_t)lua_rawlen(L, index);
  rec_guide_parts *parts = lua_newuserdatauv(L, sizeof *parts + count * sizeof(char *), 1);
  const char **pieces = (const char **)(parts + 1);
  uint32_t *squares = (uint32_t *)(parts + 1);
  *parts = (rec_guide_parts){kind, 0, pieces, squares};
  lua_pushvalue(L, index);
  lua_setiuservalue(L, -2, 1);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    if (kind == REC_GUIDE_BY_PIECES)
      pieces[i] = lua_tostring(L, -1);
    else
      squares[i] = (uint32_t)lua_tointeger(L, -1);
    parts->count += kind == REC_GUIDE_BY_PIECES || squares[i] == 0;
    lua_pop(L, 1);
  }
  return parts;
}

/* search(puzzle, options, pieces, squares), with at most one of the last two. */
static int new_search(lua_State *L) {
  handle_check(L, 1, PUZZLE_TYPE);
  lua_settop(L, 4);
  search_request request = {.question = kept_guide_question()};
  if (lua_istable(L, 3))
    request.argument = push_parts(L, 3, REC_GUIDE_BY_PIECES);
  else if (lua_istable(L, 4))
    request.argument = push_parts(L, 4, REC_GUIDE_BY_SQUARES);
  lua_settop(L, 5);
  search_push(L, 1, 2, request);
  lua_pushvalue(L, 5);
  lua_setiuservalue(L, -2, KEPT_SLOT);
  return 1;
}

static void free_guide(void *guide) {
  rec_guide_free(guide);
}

/* Returns the guide of a complete search. */
static int take(lua_State *L) {
  const handle *search = handle_check(L, 1, SEARCH_TYPE);
  lua_getiuservalue(L, 1, PUZZLE_SLOT);
  handle *self = handle_new(L, GUIDE_TYPE, sizeof *self, 1, -1, free_guide);
  self->object = rec_search_take_guide(search->object);
  luaL_argcheck(L, self->object, 1, "it has no guide");
  lua_pushinteger(L, (lua_Integer)rec_guide_size(self->object));
  return 2;
}

static int bound(lua_State *L) {
  const handle *self = handle_check(L, 1, GUIDE_TYPE);
  lua_settop(L, 2);
  rec_bytes position = puzzle_to_position(L, (puzzle_handle *)self->parent, 2);
  uint64_t cost;
  rec_error error;
  bind_check(L, rec_guide_bound(self->object, position, &cost, &error), &error);
  if (cost == REC_LOST)
    lua_pushnil(L);
  else
    lua_pushinteger(L, (lua_Integer)cost);
  return 1;
}

void guide_open(lua_State *L) {
  const luaL_Reg functions[] = {
      {"search", new_search}, {"take", take}, {"bound", bound}, {NULL, NULL}};
  bind_define(L, GUIDE_TYPE, NULL, handle_release);
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
  lua_setfield(L, -2, "guide");
}
