/* Whether moves can be undone, and whether they can be listed backwards. */
#ifndef PROOFS_REVERSAL_H
#define PROOFS_REVERSAL_H

#include "model/model.h"

/* Whether every move can be undone by a move of the same cost. */
rec_status reversal_prove(const model *of, memory *account, bool *reversible);

/* Whether the moves that lead to a position can be listed. They cannot if a step forgets so much
 * that they would be too many, or if a chain's cost depends on the rule that began it. */
bool reversal_can_list(const model *of);

#endif
