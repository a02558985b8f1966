// A thread for each point and part. The host defines FAMILY and PRODUCT.

#define SINGLE 0
#define SHORT_TALLY 0
#define WHOLE_RESULT 0
#define WHOLE_TO_REAL to_real

// clang-format off
#include "gpu/kernels/dialect.h"
#include "math/scalar.h"
#include "math/numbers.h"

FN real each(double value) { return value; }
FN real counting_from(int64 first) { return (real)first; }
FN real load(GLOBAL const double* from) { return *from; }
FN real load_apart(GLOBAL const double* from, int64 stride) { return *from; }
FN void store(GLOBAL double* to, real value) { *to = value; }

#include "math/gp_plan.h"
#include "math/covariance.h"
#include "math/gp_passes.h"
// clang-format on

#define DEFINE_KERNEL(pass)                                                               \
  KERNEL void gp_##pass(const Plan plan, const int64 rows, GLOBAL double* points,         \
                        GLOBAL const double* runs, GLOBAL const double* numbers,          \
                        GLOBAL double* __restrict tile, GLOBAL double* __restrict sums) { \
    const int64 per_part = (rows + THREADS - 1) / THREADS, part = GROUP / per_part;       \
    const int64 row = (GROUP - part * per_part) * THREADS + THREAD;                       \
    if (row >= rows) return;                                                              \
    const Cursor at = {FAMILY, PRODUCT, row,        part,      points + row,              \
                       runs,   numbers, tile + row, sums + row};                          \
    pass(&plan, at);                                                                      \
  }

GUST_GP_PASSES(DEFINE_KERNEL)
