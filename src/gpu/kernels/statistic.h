// The operands, and the statistic that the host names with THE_COMBINER, FINISH, INPUT and MISSING.

#define COMBINER(name)
#define COMBINE(function) PASTE(THE_COMBINER, _##function)

// clang-format off
#include "gpu/kernels/operands.h"
#include "math/combiners.h"
typedef COMBINE(state) State;
#include "math/summary.h"
#include "math/conclude.h"
#include "math/pyramid.h"
#include "math/ranges.h"
// clang-format on

// A place in local memory for a value, and later for its result.
typedef union {
  real value;
  answer result;
} Cell;
