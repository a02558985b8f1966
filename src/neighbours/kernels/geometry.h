// What the kernels of neighbour search start from. The host defines SINGLE and METRIC.

// clang-format off
#include "gpu/kernels/dialect.h"
#define SHORT_TALLY 1
#define WHOLE_RESULT 0
#define WHOLE_TO_REAL (real)
#define AXIS_LIMIT 1
#define ROUGH_FMA fma
#include "math/layout.h"
#include "math/scalar.h"
#include "math/numbers.h"
#include "math/storage.h"
#include "math/metrics.h"
#include "math/ball_cover.h"
#include "neighbours/kernels/quest.h"
// clang-format on

// The user's arrays are read and written once, so their type need not specialise a kernel.
FN real load_stored(GLOBAL const void* values, int64 type, int64 at) {
#if !SINGLE
  if (type == STORED_F64) return ((GLOBAL const double*)values)[at];
#endif
  if (type == STORED_F32) return from_f32(((GLOBAL const float*)values)[at]);
  if (type == STORED_I32) return from_i32(((GLOBAL const int*)values)[at]);
  return from_i64(((GLOBAL const int64*)values)[at]);
}

// Results are in single precision, or in that of the arithmetic.
FN void store_real(GLOBAL void* values, int64 type, int64 at, real value) {
  if (type == STORED_F32) {
    ((GLOBAL float*)values)[at] = to_f32(value);
  } else {
    ((GLOBAL real*)values)[at] = value;
  }
}
