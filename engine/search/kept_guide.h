/* The question whose answer is a guide to keep. Its argument is a rec_guide_parts, or NULL. */
#ifndef SEARCH_KEPT_GUIDE_H
#define SEARCH_KEPT_GUIDE_H

#include "search/task.h"

const question_needs *kept_guide_question(void);

#endif
