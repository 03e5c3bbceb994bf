/* A board puzzle, compiled. It is built in stages, a file to each, and never changes afterwards.
 *
 * Squares are numbered in reading order, and each holds a symbol: EMPTY or a piece. A key packs
 * the symbols into fields of equal width that never straddle a word. A lane is a rule read in one
 * direction; a placing is a lane laid down from one first square. Placings are numbered in move
 * order, and their squares are worked out when needed, not stored. */
#ifndef BOARD_BOARD_H
#define BOARD_BOARD_H

#include "base/text.h"
#include "board/packing.h"
#include "space/successors.h"

enum { MAX_SYMBOLS = 256, MAX_VARIABLES = 255, NO_SYMBOL = -1 };
#define NO_SQUARE UINT32_MAX

/* What a rule or goal says of one square: a symbol, a wildcard, or FIRST_VARIABLE + v. */
typedef uint16_t term;
enum { EMPTY = 0, ANY_PIECE = MAX_SYMBOLS, ANY_SQUARE, FIRST_VARIABLE };

typedef struct symbol_set {
  uint64_t bits[MAX_SYMBOLS / 64];
} symbol_set;

static inline bool set_has(const symbol_set *set, unsigned symbol) {
  return set->bits[symbol / 64] >> symbol % 64 & 1;
}

static inline void set_add(symbol_set *set, unsigned symbol) {
  set->bits[symbol / 64] |= UINT64_C(1) << symbol % 64;
}

/* How a message refers to a rule or a goal. */
typedef struct label {
  char text[128];
} label;

typedef struct variable {
  int32_t name;
  symbol_set listed, allowed; /* those named outright; and all, once "?" is filled in */
  bool any_piece;
  size_t first; /* where on the left it first occurs */
} variable;

typedef struct rule {
  size_t length;
  term *before, *after; /* one block */
  ARRAY(variable) variables;
  char *name;
  uint32_t cost;
  size_t placing_count;
  bool hex; /* whether it is read along "hex" */
  label label;
} rule;

typedef struct lane {
  uint32_t rule;
  int dx, dy;
  uint32_t track, track_length; /* a stretch of `tracks`; of length 0 on the grid */
  bool ring;
} lane;

typedef struct placing {
  uint32_t lane;
  uint32_t first; /* a square or, on a track, a place along it */
} placing;

typedef struct quota {
  uint32_t symbol, count;
} quota;

typedef struct goal {
  term *terms;     /* of a picture, for each square; else NULL */
  uint64_t *words; /* its mask, its value, and the top bits of the fields that must be occupied */
  bool exact;      /* no wildcards: the value is the goal's key */
  ARRAY(quota) quotas;
  label label;
} goal;

typedef struct point {
  int32_t x, y;
} point;

typedef struct board_limits {
  size_t squares, placings;
} board_limits;

/* What the rules have in common with those of classic Frogs and Toads. */
typedef struct classic classic;

typedef struct board {
  rec_puzzle puzzle;
  board_limits limits;

  int32_t width, height;
  bool wrap_x, wrap_y;
  size_t square_count;
  point *points;       /* of each square */
  uint32_t *square_at; /* for each cell of the grid */

  ARRAY(int32_t) alphabet; /* the character of each symbol */
  glyph *glyphs;           /* the same, in UTF-8 */
  term *start;
  packing packing;

  ARRAY(rule) rules;
  ARRAY(lane) lanes;
  u32_array tracks;
  ARRAY(placing) placings;
  uint32_t uniform_cost;
  ARRAY(goal) goals;

  /* Where most rules need something scarce, such as the gap (or, on a sparse board, ANY_PIECE),
   * only the placings that need it where it stands are tried. There is a list for each square, and
   * a last for those that are always tried. */
  int anchor;
  uint32_t *anchored, *anchored_starts;

  classic *classic; /* NULL if the rules are not those, or some of those */
} board;

static inline memory *board_memory(board *self) {
  return &self->puzzle.memory;
}

static inline const rule *rule_of(const board *self, placing at) {
  return &self->rules.items[self->lanes.items[at.lane].rule];
}

static inline const variable *variable_of(const rule *owner, term name) {
  return &owner->variables.items[name - FIRST_VARIABLE];
}

/* ---- board.c ---- */

/* The second are for the one long row of the frog family. */
extern const board_limits usual_limits, long_row_limits;
/* rec_puzzle_new_board, with limits of the caller's choosing. */
rec_status board_create(const rec_allocator *allocator, const rec_board *given, board_limits limits,
                        rec_puzzle **puzzle, rec_error *error);

/* ---- picture.c ---- */

/* Reads the text that pictures, rules and names of pieces are made of: every kind of space becomes
 * ' ', line ends become '/', and what cannot be seen is dropped or refused. */
rec_status read_characters(memory *account, rec_bytes text, const char *what, code_points *out,
                           rec_error *error);
label label_of(const char *kind, size_t number, const char *text);
bool is_piece(int32_t character);
int symbol_find(const board *self, int32_t character);
/* The symbol for a piece or '_', made if it is new. */
rec_status symbol_add(board *self, int32_t character, term *symbol, rec_error *error);

rec_status picture_read_start(board *self, const char *text, rec_error *error);
/* Reads a picture of the board's shape, into one character for each square. */
rec_status picture_read(const board *self, memory *account, rec_bytes text, const char *what,
                        code_points *characters, rec_error *error);
rec_status picture_write(const board *self, memory *account, const uint64_t *key, byte_array *text);
/* Adds the board to a message, and yields REC_INVALID. */
rec_status picture_explain(const board *self, rec_error *error);
bool picture_is_staggered(const board *self);
uint32_t picture_square(const board *self, int64_t x, int64_t y);

/* ---- rules.c ---- */

rec_status rules_read(board *self, const rec_rule *given, rec_error *error);
/* Once the alphabet is whole. */
void rules_fill_variables(board *self);
/* Whether some move might raise (`sign` 1) or lower (-1) the number of that symbol. */
bool rules_may_change(const board *self, term symbol, int sign);
/* Whether whatever matches `what`, in that rule, is sure to be `wanted`: a symbol or ANY_PIECE. */
bool term_implies(const rule *owner, term what, int wanted);
/* Where on the left the rule is first sure to have that; its length if nowhere. */
size_t rule_find(const rule *self, int wanted);

/* ---- placings.c ---- */

/* Lays the latest rule down in each of its directions. */
rec_status placings_add(board *self, const rec_rule *given, rec_error *error);
uint32_t placing_square(const board *self, placing at, size_t index);

/* ---- goals.c ---- */

rec_status goals_read(board *self, const rec_goal *given, rec_error *error);
/* Once the packing is known. */
rec_status goals_pack(board *self);
void goals_match(const board *self, key_list keys, bool *flags);

/* ---- slips.c ---- */

rec_status slips_find(const board *self, rec_error *error);
/* Fails if a variable has the name of one of the first `pieces` symbols. */
rec_status slips_check_names(const board *self, const rule *checked, size_t pieces,
                             rec_error *error);

/* ---- match.c: the plain way to make moves, for any rules and any width of key ---- */

rec_status match_index(board *self);
/* Appends the children of one parent, the `index`th of its batch. `gains` may be NULL if
 * `query.gain` is 0. */
rec_status match_expand(const space *within, const uint64_t *parent, uint32_t index,
                        move_query query, const uint8_t *gains, successors *children);

/* ---- board_space.c ---- */

rec_status board_open_space(const rec_puzzle *puzzle, memory *account, space **opened);

#endif
