/* Text as a palindrome reads it: a letter and the marks that follow it are one character. In Hindi
 * or Thai those marks are the vowels, so without them "aunt" would read the same both ways. */
#ifndef EXERCISES_LETTERS_H
#define EXERCISES_LETTERS_H

#include "base/text.h"
#include "recursion/exercises.h"

/* From here up, numbers stand for the letters that Unicode has no one code point for. */
enum { FIRST_JOINED_LETTER = 0x110000 };

static inline bool is_letter(int32_t c) {
  if (c < 0x80)
    return (uint32_t)((c | 0x20) - 'a') < 26;
  utf8proc_category_t category = utf8proc_category(c);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

/* Whether a palindrome compares a character, given the flags of rec_palindrome. */
static inline bool letters_counts(unsigned flags, int32_t c) {
  return c >= FIRST_JOINED_LETTER || is_letter(c) ||
         (flags & REC_COUNT_DIGITS && utf8proc_category(c) == UTF8PROC_CATEGORY_ND);
}

/* Whether a code point belongs to the character before it. */
bool letters_attaches(int32_t c);

/* Turns code points in NFC into one number for each character: equal for equal letters. */
rec_status letters_join(memory *account, code_points *text, unsigned flags);

#endif
