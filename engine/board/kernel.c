/* The innermost loop: tries patterns on a batch of parents.
 *
 * Whether a pattern fits is close to a coin toss, so there is no branch on it: the child is always
 * written, and the end of the successors moves on only if it fitted. */
#include "base/machine.h"
#include "board/patterns.h"

#if HAVE_AVX2
#include <immintrin.h>
#endif

/* The constants that each compiled copy of the loop is specialised for. */
typedef struct shape {
  size_t words;
  bool plain;    /* no pattern has tests or carries */
  bool labelled; /* each child is labelled with its pattern */
  bool vectors;
} shape;

/* The work is done in two loops, each simple enough to stay in registers: the first finds which
 * lists of patterns apply to which parents, and the second tries them. */
typedef struct candidate_list {
  uint32_t parent, list;
} candidate_list;

enum {
  PARENT_CANDIDATE_LISTS = 64 * MAX_PATTERN_WORDS + 1,
  MAX_CANDIDATE_LISTS = 2 * PARENT_CANDIDATE_LISTS
};

/* ---- Finding the lists ---- */

/* The unused fields of the last word look like gaps too, but come after the real one. */
TEMPLATE uint32_t find_lone_gap(const packing *layout, const uint64_t *key, size_t words) {
  size_t word = 0;
  FOR_FEW (w, words - 1)
    word += (size_t)(word == w) & (size_t)(nonzero_fields(layout, key[w]) == layout->tops);
  return (uint32_t)word * 64 +
         (uint32_t)__builtin_ctzll(nonzero_fields(layout, key[word]) ^ layout->tops);
}

/* Goes on from the parent *next for as long as there is room. */
TEMPLATE size_t list_candidate_lists(const patterns *self, key_list parents, uint32_t *next,
                                     candidate_list *candidate_lists, size_t words) {
  packing layout = self->board->packing;
  layout.words = words;
  const int anchor = self->board->anchor;
  const uint64_t in_use = anchor == NO_SYMBOL ? 0 : UINT64_MAX;
  const uint32_t last_list = (uint32_t)words * 64;
  const bool always = self->starts[(size_t)last_list * self->gains] < self->count;
  size_t count = 0;
  uint32_t parent = *next;
  if (self->one_gap && anchor == EMPTY && !always)
    for (size_t end = least(parents.count, parent + MAX_CANDIDATE_LISTS); parent < end; parent++)
      candidate_lists[count++] =
          (candidate_list){parent, find_lone_gap(&layout, key_at(parents, parent), words)};
  for (; parent < parents.count && count + PARENT_CANDIDATE_LISTS <= MAX_CANDIDATE_LISTS;
       parent++) {
    uint64_t anchors[MAX_PATTERN_WORDS] = {0};
    FOR_FEW (w, words)
      anchors[w] = in_use & fields_like(&layout, key_at(parents, parent), w, (unsigned)anchor,
                                        anchor == ANY_PIECE);
    while (any_set(anchors, words))
      candidate_lists[count++] = (candidate_list){parent, take_lowest(anchors, words)};
    if (always)
      candidate_lists[count++] = (candidate_list){parent, last_list};
  }
  *next = parent;
  return count;
}

/* ---- Trying them ---- */

/* Finishes the child, and returns whether the pattern really does give a new position. */
TEMPLATE bool apply_extras(const patterns *self, size_t pattern, uint64_t field,
                           const uint64_t *key, uint64_t *child, size_t words) {
#define FIELD(spot) (key[words == 1 ? 0 : (spot) / 64] >> (spot) % 64 & field)
  const pattern_extra *extra = &self->extras[pattern];
  bool passes = true;
  for (uint32_t i = 0; i < extra->test_count; i++) {
    const field_test *test = &self->tests.items[extra->first_test + i];
    passes &= set_has(&test->allowed, (unsigned)FIELD(test->spot));
    passes &= FIELD(test->spot) == FIELD(test->twin);
  }
  for (uint32_t i = 0; i < extra->carry_count; i++) {
    const field_carry *carry = &self->carries.items[extra->first_carry + i];
    FOR_FEW (w, words)
      child[w] ^= FIELD(carry->spot) * carry->targets[w];
  }
#undef FIELD
  return passes && !keys_equal(child, key, words);
}

/* Writes the pattern's child at `at`, and returns whether it fitted. */
TEMPLATE bool try_pattern(const patterns *self, size_t pattern, uint64_t field, const uint64_t *key,
                          uint64_t *at, shape is) {
  uint64_t misfit = 0, child[MAX_PATTERN_WORDS];
  FOR_FEW (w, is.words) {
    size_t i = pattern * is.words + w;
    misfit |= (key[w] & self->masks[i]) ^ self->values[i];
    child[w] = key[w] ^ self->flips[i];
  }
  bool fits = misfit == 0;
  if (!is.plain && fits)
    fits = apply_extras(self, pattern, field, key, child, is.words);
  FOR_FEW (w, is.words)
    at[w] = child[w];
  return fits;
}

#if HAVE_AVX2
/* For each set of fits, the 32-bit lanes that bring those children to the front. */
#define LANE(n) (UINT64_C(2) * (n) | (UINT64_C(2) * (n) + 1) << 32)
static const _Alignas(32) uint64_t front_lanes[16][4] = {{0},
                                                         {LANE(0)},
                                                         {LANE(1)},
                                                         {LANE(0), LANE(1)},
                                                         {LANE(2)},
                                                         {LANE(0), LANE(2)},
                                                         {LANE(1), LANE(2)},
                                                         {LANE(0), LANE(1), LANE(2)},
                                                         {LANE(3)},
                                                         {LANE(0), LANE(3)},
                                                         {LANE(1), LANE(3)},
                                                         {LANE(0), LANE(1), LANE(3)},
                                                         {LANE(2), LANE(3)},
                                                         {LANE(0), LANE(2), LANE(3)},
                                                         {LANE(1), LANE(2), LANE(3)},
                                                         {LANE(0), LANE(1), LANE(2), LANE(3)}};

/* Tries a vector of plain patterns: four of one word, or two of two. `wanted` is how many of them
 * belong to the list. Returns how many fitted, whose children come first at `at`. */
VECTOR_CODE static inline size_t try_vector(const uint64_t *masks, const uint64_t *values,
                                            const uint64_t *flips, size_t wanted,
                                            const uint64_t *key, uint64_t *at, size_t words) {
  __m256i keys = words == 1 ? _mm256_set1_epi64x((long long)*key)
                            : _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)key));
  __m256i equal = _mm256_cmpeq_epi64(keys & _mm256_loadu_si256((const __m256i *)masks),
                                     _mm256_loadu_si256((const __m256i *)values));
  if (words == 2)
    equal &= _mm256_shuffle_epi32(equal, _MM_SHUFFLE(1, 0, 3, 2));
  unsigned fits =
      _bzhi_u32((unsigned)_mm256_movemask_pd((__m256d)equal), (unsigned)least(wanted * words, 4));
  __m256i children = keys ^ _mm256_loadu_si256((const __m256i *)flips);
  _mm256_storeu_si256((__m256i *)at,
                      _mm256_permutevar8x32_epi32(children, *(const __m256i *)front_lanes[fits]));
  return (size_t)__builtin_popcount(fits) / words;
}
#endif

/* Returns the new number of children. */
TEMPLATE size_t try_list(const patterns *self, size_t first, size_t end, uint64_t field,
                         const uint64_t *parent_key, uint32_t parent, successors out, shape is) {
#if HAVE_AVX2
  for (const size_t lanes = 4 / is.words; is.vectors && first < end; first += lanes) {
    size_t i = first * is.words;
    FOR_FEW (j, lanes)
      out.parents[out.count + j] = parent;
    out.count += try_vector(self->masks + i, self->values + i, self->flips + i, end - first,
                            parent_key, out.keys + out.count * is.words, is.words);
  }
#endif
  uint64_t key[MAX_PATTERN_WORDS];
  FOR_FEW (w, is.words)
    key[w] = parent_key[w];
  for (; first < end; first++) {
    out.parents[out.count] = parent;
    if (is.labelled)
      out.moves[out.count] = (uint32_t)first;
    out.count += try_pattern(self, first, field, key, out.keys + out.count * is.words, is);
  }
  return out.count;
}

TEMPLATE rec_status expand_as(const patterns *compiled, const space *within, key_list parents,
                              unsigned gain, successors *children, shape is) {
  const patterns self = *compiled; /* copies, which writing a child cannot be feared to change */
  successors out = *children;
  const uint64_t field = self.board->packing.field;
  const uint32_t *firsts = self.starts + (gain > 0 ? gain - 1 : 0);
  const uint32_t *ends = self.starts + (gain > 0 ? gain : self.gains);
  candidate_list candidate_lists[MAX_CANDIDATE_LISTS];
  for (uint32_t next = 0; next < parents.count;) {
    size_t count = list_candidate_lists(&self, parents, &next, candidate_lists, is.words);
    for (const candidate_list *each = candidate_lists; each < candidate_lists + count; each++) {
      size_t part = (size_t)each->list * self.gains, first = firsts[part], end = ends[part];
      if (out.count + (end - first) + SPARE_PATTERNS > out.capacity) {
        children->count = out.count;
        TRY(successors_grow(within, children, end - first + SPARE_PATTERNS));
        out = *children;
      }
      out.count =
          try_list(&self, first, end, field, key_at(parents, each->parent), each->parent, out, is);
    }
  }
  children->count = out.count;
  return REC_OK;
}

TEMPLATE rec_status expand_any(const patterns *self, const space *within, key_list parents,
                               unsigned gain, successors *children, bool vectors) {
#define EXPAND(WORDS, PLAIN)                                                                       \
  expand_as(self, within, parents, gain, children,                                                 \
            (shape){WORDS, PLAIN, false, vectors && (PLAIN) && (WORDS) <= 2})
#define EXPAND_PLAIN(WORDS) EXPAND(WORDS, true)
#define EXPAND_FANCY(WORDS) EXPAND(WORDS, false)
  if (within->words < 1 || within->words > MAX_PATTERN_WORDS)
    __builtin_unreachable();
  if (self->tests.count == 0 && self->carries.count == 0)
    return WITH_CONSTANT(within->words, EXPAND_PLAIN);
  return WITH_CONSTANT(within->words, EXPAND_FANCY);
}

VECTOR_CODE static rec_status expand_with_vectors(const patterns *self, const space *within,
                                                  key_list parents, unsigned gain,
                                                  successors *children) {
  return expand_any(self, within, parents, gain, children, HAVE_AVX2);
}

/* ---- Moves in order ---- */

/* Labels each child with its placing, and sorts by that. They mostly come in order already.
 * `spare` is a free place in the successors. */
static void put_in_order(const patterns *self, const space *within, successors *children,
                         size_t first, size_t spare) {
  for (size_t i = first; i < children->count; i++) {
    const pattern_extra *extra = &self->extras[children->moves[i]];
    children->moves[i] = extra->placing;
    children->costs[i] = extra->cost;
    if (i == first || children->moves[i - 1] < extra->placing)
      continue;
    size_t at = i;
    successors_copy(within, children, spare, i);
    for (; at > first && children->moves[at - 1] > extra->placing; at--)
      successors_copy(within, children, at, at - 1);
    successors_copy(within, children, at, spare);
  }
}

/* Takes each parent's children in turn, and closes up the gaps that merging them leaves. */
static rec_status tidy(const patterns *self, const space *within, bool ordered, size_t kept,
                       successors *children) {
  TRY(successors_reserve(within, children, 1));
  const size_t total = children->count;
  for (size_t next = kept; next < total; kept = children->count) {
    children->count = kept;
    for (uint32_t parent = children->parents[next];
         next < total && children->parents[next] == parent; next++)
      successors_copy(within, children, children->count++, next);
    if (ordered)
      put_in_order(self, within, children, kept, total);
    if (self->may_repeat)
      TRY(successors_merge_repeats(within, children, kept, ordered));
  }
  return REC_OK;
}

static rec_status expand_tidily(const patterns *self, const space *within, key_list parents,
                                move_query query, successors *children) {
#define EXPAND_LABELLED(WORDS)                                                                     \
  expand_as(self, within, parents, query.gain, children, (shape){WORDS, .labelled = true})
  size_t first = children->count;
  TRY(within->words == 1 ? EXPAND_LABELLED(1) : EXPAND_LABELLED(within->words));
  return tidy(self, within, query.detail >= MOVES_ORDERED, first, children);
}

rec_status patterns_expand(const patterns *self, const space *within, key_list parents,
                           move_query query, successors *children) {
  if (query.detail >= MOVES_ORDERED || (query.detail == MOVES_DISTINCT && self->may_repeat))
    return expand_tidily(self, within, parents, query, children);
  if (self->vectors)
    return expand_with_vectors(self, within, parents, query.gain, children);
  return expand_any(self, within, parents, query.gain, children, false);
}
