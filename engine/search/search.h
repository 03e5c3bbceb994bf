/* The driver's interface within the engine: searches for questions that have no rec_question. */
#ifndef SEARCH_SEARCH_H
#define SEARCH_SEARCH_H

#include "search/task.h"

typedef struct search_request {
  const question_needs *question;
  const void *argument; /* becomes the inquiry's, so must last as long as its tasks read it */
  rec_options options;
  tuning tuning;
} search_request;

rec_status search_open(const rec_puzzle *puzzle, search_request request, rec_search **search,
                       rec_error *error);
/* rec_search_new, with the switches that tests use. */
rec_status search_create(const rec_puzzle *puzzle, rec_question number, const rec_options *options,
                         tuning switches, rec_search **search, rec_error *error);

/* The task of that kind which has completed the search and stayed open, or else NULL. Its space now
 * writes to `error`. */
task *search_finished_task(rec_search *search, const task_kind *kind, rec_error *error);
/* Sets such a task running again under new limits, as when it has been given more to do. */
void search_resume(rec_search *search, rec_options options);

#endif
