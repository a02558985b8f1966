// Copies a block of a matrix. The host defines the types FROM and TO, and READ and WRITE, which
// convert them to and from doubles.

#define SINGLE 0
#define SHORT_TALLY 0
#define WHOLE_RESULT 0
#define WHOLE_TO_REAL to_real

// clang-format off
#include "gpu/kernels/dialect.h"
#include "math/scalar.h"
#include "math/numbers.h"
#include "math/storage.h"
// clang-format on

KERNEL void gp_copy(const int64 rows, GLOBAL const FROM* from, const int64 from_offset,
                    const int64 from_stride, GLOBAL TO* to, const int64 to_offset,
                    const int64 to_stride) {
  const int64 per_column = (rows + THREADS - 1) / THREADS, column = GROUP / per_column;
  const int64 row = (GROUP - column * per_column) * THREADS + THREAD;
  if (row >= rows) return;
  to[to_offset + column * to_stride + row] =
      WRITE(READ(from[from_offset + column * from_stride + row]));
}
