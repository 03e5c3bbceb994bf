/* The pruned search against the plain one, from every small position and under every rule set. */
#include <string.h>

#include "check.h"
#include "frogs/search.h"

enum { MAX_SIZE = 11, MAX_MOVES = 128 };

typedef struct plain {
  uint8_t cells[MAX_SIZE];
  int size;
  frog_rules rules;
  frog_move path[MAX_MOVES];
  uint64_t length;
} plain;

static const frog_rules CLASSIC = {{FROG_STEP, FROG_HOP, TOAD_STEP, TOAD_HOP}, true};

static bool is_win(const plain *p, int gap) {
  for (int i = 0; i < p->size; i++)
    if (i != gap && p->cells[i] != (i < gap ? FROG_TOAD : FROG_FROG))
      return false;
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): the obvious way is the point
static bool solve(plain *p, int gap) {
  if (is_win(p, gap))
    return true;
  for (int rank = 0; rank < FROG_MOVES; rank++) {
    int from = gap + (int[]){-1, -2, 1, 2}[p->rules.order[rank]];
    uint8_t mover = from < gap ? FROG_FROG : FROG_TOAD;
    if (from < 0 || from >= p->size || p->cells[from] != mover)
      continue;
    if (!p->rules.over_own && (from + gap) % 2 == 0 && p->cells[(from + gap) / 2] == mover)
      continue;
    p->cells[gap] = mover, p->cells[from] = FROG_GAP;
    p->path[p->length++] = p->rules.order[rank];
    if (solve(p, from))
      return true;
    p->length--;
    p->cells[from] = mover, p->cells[gap] = FROG_GAP;
  }
  return false;
}

static frog_search *finish(memory *account, const uint8_t *cells, size_t size, frog_rules rules) {
  frog_search *search;
  CHECK(frog_search_new(account, cells, size, rules, &search) == REC_OK);
  for (bool done = false; !done;)
    CHECK(frog_search_step(search, 7, &done) == REC_OK);
  return search;
}

static void compare(plain p, int gap) {
  memory account = memory_open(NULL);
  frog_search *search = finish(&account, p.cells, (size_t)p.size, p.rules);
  bool looks_lost = frog_is_lost_near_gap(p.cells, (size_t)p.size, (size_t)gap);
  bool solved = solve(&p, gap);
  CHECK(!(solved && looks_lost));
  CHECK(frog_search_solved(search) == solved);
  CHECK(frog_search_path(search)->length == p.length);
  for (uint64_t i = 0; i < p.length && i < frog_search_path(search)->length; i++)
    CHECK(frog_path_move(frog_search_path(search), i) == p.path[i]);
  frog_search_free(search);
  CHECK(account.used == 0);
}

static void compare_all_positions(frog_rules rules) {
  for (int size = 1; size <= MAX_SIZE; size++)
    for (int gap = 0; gap < size; gap++)
      for (unsigned toads = 0; toads < 1U << (size - 1); toads++) {
        plain p = {.size = size, .rules = rules};
        for (int i = 0; i < size - 1; i++)
          p.cells[i + (i >= gap)] = toads >> i & 1 ? FROG_TOAD : FROG_FROG;
        compare(p, gap);
      }
}

static void test_the_solution_is_that_of_the_plain_search(void) {
  compare_all_positions(CLASSIC);
  compare_all_positions((frog_rules){{FROG_STEP, FROG_HOP, TOAD_STEP, TOAD_HOP}, false});
  compare_all_positions((frog_rules){{TOAD_HOP, FROG_HOP, TOAD_STEP, FROG_STEP}, true});
  compare_all_positions((frog_rules){{TOAD_STEP, FROG_STEP, FROG_HOP, TOAD_HOP}, false});
}

static void test_a_standard_start_never_backtracks(void) {
  uint8_t cells[301] = {0};
  memset(cells, FROG_FROG, 100);
  memset(cells + 101, FROG_TOAD, 200);
  memory account = memory_open(NULL);
  frog_search *search = finish(&account, cells, sizeof cells, CLASSIC);
  CHECK(frog_search_path(search)->length == 100 * 200 + 100 + 200);
  CHECK(frog_search_visited(search) == frog_search_path(search)->length + 1);
  frog_search_free(search);
}

static void test_an_odd_start_takes_linear_time_and_memory(void) {
  uint8_t cells[2000];
  memset(cells, FROG_FROG, sizeof cells);
  cells[1] = cells[4] = cells[sizeof cells - 1] = FROG_TOAD;
  cells[sizeof cells - 2] = FROG_GAP;
  memory account = memory_open(NULL);
  frog_search *search = finish(&account, cells, sizeof cells, CLASSIC);
  CHECK(frog_search_visited(search) > sizeof cells);
  CHECK(frog_search_visited(search) < 20 * sizeof cells);
  CHECK(account.used < 200 * sizeof cells);
  frog_search_free(search);
}

int main(void) {
  RUN(test_the_solution_is_that_of_the_plain_search);
  RUN(test_a_standard_start_never_backtracks);
  RUN(test_an_odd_start_takes_linear_time_and_memory);
  return checks_failed > 0;
}
