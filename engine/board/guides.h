/* A board space's guides, and the parts that a user may choose for one. */
#ifndef BOARD_GUIDES_H
#define BOARD_GUIDES_H

#include "space/space.h"

/* A space's `build_guide` and `use_guide`. */
rec_status board_build_guide(space *base, guide_request wanted, rec_guide **built);
rec_status board_use_guide(space *base, const rec_guide *used, estimator **made);

#endif
