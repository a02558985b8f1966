// A combiner `c` is a type `c_state` and four branch-free functions:
//
//   c_empty()            the state of no values
//   c_add(state, item)   one more value, which changes nothing unless `item.present`
//   c_merge(a, b)        the values of both; more accurate when `a` holds the most
//   c_settle(state)      the same values with rounding error folded in, called after short runs
//
// A statistic turns a state and the number of values in it into an answer. Missing values are
// counted in summary.h and never reach a state.

typedef struct {
  real x, y;
  whole row;
  mask present;
} Item;

// clang-format off
#include "math/combiners/sum.h"
#include "math/combiners/weighted.h"
#include "math/combiners/product.h"
#include "math/combiners/complex_product.h"
#include "math/combiners/least.h"
#include "math/combiners/least_row.h"
#include "math/combiners/moments.h"
#include "math/combiners/comoments.h"
#include "math/combiners/nonzero.h"
#include "math/combiners/ewma.h"
// clang-format on
