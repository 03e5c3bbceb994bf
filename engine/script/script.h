/* A puzzle whose moves the host makes. */
#ifndef SCRIPT_SCRIPT_H
#define SCRIPT_SCRIPT_H

#include "recursion/puzzle.h"

rec_status script_create(const rec_allocator *allocator, const rec_script *given,
                         rec_puzzle **puzzle, rec_error *error);

#endif
