#include "api/widen.h"

#include "base/error.h"

rec_status widen(void *wide, size_t wide_size, const void *given, size_t given_size,
                 rec_error *error) {
  memset(wide, 0, wide_size);
  if (!given)
    return REC_OK;
  for (size_t i = wide_size; i < given_size; i++)
    if (((const char *)given)[i] != 0)
      return FAIL(error, REC_INVALID,
                  "the program uses a field that is newer than this library, release " REC_VERSION);
  memcpy(wide, given, given_size < wide_size ? given_size : wide_size);
  return REC_OK;
}

static const void *item_at(const void *items, size_t index, size_t size) {
  return (const char *)items + index * size;
}

static rec_status widen_each(void *wide, size_t wide_size, const void *given, size_t given_size,
                             size_t count, rec_error *error) {
  for (size_t i = 0; i < count; i++)
    TRY(widen((char *)wide + i * wide_size, wide_size, item_at(given, i, given_size), given_size,
              error));
  return REC_OK;
}

rec_status widen_rules(memory *account, const rec_rule *given, size_t count, rule_sizes sizes,
                       rec_rule **wide, rec_error *error) {
  size_t direction_count = 0;
  for (size_t i = 0; i < count; i++)
    direction_count += ((const rec_rule *)item_at(given, i, sizes.rule))->along_count;
  /* A rule is larger than a direction, so the directions fit in as many spare rules. */
  _Static_assert(sizeof(rec_rule) >= sizeof(rec_direction), "the directions follow the rules");
  rec_rule *rules = *wide = memory_new(account, count + direction_count, sizeof *rules);
  if (!rules)
    return REC_NO_MEMORY;
  TRY(widen_each(rules, sizeof *rules, given, sizes.rule, count, error));
  rec_direction *spare = (rec_direction *)(rules + count);
  for (size_t i = 0; i < count; i++) {
    TRY(widen_each(spare, sizeof *spare, rules[i].along, sizes.direction, rules[i].along_count,
                   error));
    rules[i].along = spare;
    spare += rules[i].along_count;
  }
  return REC_OK;
}

rec_status widen_goals(memory *account, const rec_goal *given, size_t count, size_t size,
                       rec_goal **wide, rec_error *error) {
  *wide = memory_new(account, count, sizeof **wide);
  return *wide ? widen_each(*wide, sizeof **wide, given, size, count, error) : REC_NO_MEMORY;
}
