/* States as text: "|Frog| |Toad|", and the short form "F_T". */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "recursion/exercises.h"
#include "trace/caption.h"

enum { NAME_SIZE = sizeof "Frog" - 1 };

static const char *name_of(uint8_t square) {
  return square == REC_FROG ? "Frog" : square == REC_TOAD ? "Toad" : "    ";
}

size_t rec_format_state(rec_state state, bool aligned, char *text, size_t room) {
  size_t length = state.size * (NAME_SIZE + 1) + 1;
  for (size_t i = 0; i < state.size && !aligned; i++)
    length -= state.squares[i] == REC_SPACE ? NAME_SIZE - 1 : 0;
  if (room <= length)
    return length;
  *text++ = '|';
  for (size_t i = 0; i < state.size; i++) {
    if (state.squares[i] == REC_SPACE && !aligned)
      *text++ = ' ';
    else
      text = (char *)memcpy(text, name_of(state.squares[i]), NAME_SIZE) + NAME_SIZE;
    *text++ = '|';
  }
  *text = '\0';
  return length;
}

static bool is_blank(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

static rec_bytes trimmed(rec_bytes text) {
  while (text.size > 0 && is_blank(text.data[0]))
    text.data++, text.size--;
  while (text.size > 0 && is_blank(text.data[text.size - 1]))
    text.size--;
  return text;
}

/* `names` are those of the space, the frog and the toad. */
static rec_status add_square(rec_state *state, rec_bytes name, const char *const names[],
                             rec_error *error) {
  for (int square = REC_SPACE; square <= REC_TOAD; square++)
    if (bytes_equal(name, bytes_of(names[square]))) {
      state->squares[state->size++] = (uint8_t)square;
      return REC_OK;
    }
  caption shown = NEW_CAPTION;
  caption_add_quoted(&shown, name);
  return FAIL(error, REC_INVALID,
              "%.*s is no square: write a state as \"|Frog| |Toad|\" or as \"F_T\"",
              (int)shown.size, shown.text);
}

static rec_status parse_long(rec_bytes text, rec_state *state, rec_error *error) {
  static const char *const names[] = {"", "Frog", "Toad"};
  const char *end = text.data + text.size;
  for (const char *at = text.data + 1, *bar; at < end; at = bar + 1) {
    bar = memchr(at, '|', (size_t)(end - at));
    if (!bar)
      return FAIL(error, REC_INVALID, "a state that starts with | must end with |");
    TRY(add_square(state, trimmed((rec_bytes){at, (size_t)(bar - at)}), names, error));
  }
  return REC_OK;
}

static rec_status parse_short(rec_bytes text, rec_state *state, rec_error *error) {
  static const char *const names[] = {"_", "F", "T"};
  for (size_t at = 0, size; at < text.size; at += size) {
    size = (size_t)utf8proc_utf8class[(uint8_t)text.data[at]];
    TRY(add_square(state, (rec_bytes){text.data + at, size}, names, error));
  }
  return REC_OK;
}

rec_status rec_parse_state(rec_bytes text, rec_state *state, rec_error *error) {
  const rec_bytes mark = bytes_of("\xEF\xBB\xBF");
  TRY(text_check(text, "the text", error));
  if (text.size >= mark.size && memcmp(text.data, mark.data, mark.size) == 0)
    text.data += mark.size, text.size -= mark.size;
  text = trimmed(text);
  state->size = 0;
  TRY((text.size > 0 && text.data[0] == '|' ? parse_long : parse_short)(text, state, error));
  return rec_check_state(*state, error);
}
