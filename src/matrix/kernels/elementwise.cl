// One operation of math/operations.h over whole arrays.

// clang-format off
#include "gpu/kernels/dialect.h"
#define AXIS_LIMIT 1
#define SHORT_TALLY 0
#define WHOLE_RESULT 0
#define WHOLE_TO_REAL(n) ((real)(n))
#include "math/layout.h"
#include "math/scalar.h"
#include "math/numbers.h"
#include "math/storage.h"
#include "math/places.h"
#include "math/functions.h"
#include "math/operations.h"
// clang-format on

#define DEFINE(identifier, name, expression) \
  FN real apply_##identifier(real a, real b, real c) { return expression; }
OPERATIONS(DEFINE, DEFINE)

#define ELEMENT_f64 double
#define ELEMENT_f32 float
#define ELEMENT_i32 int
#define ELEMENT_i64 int64
#define NARROW_f64 to_f64
#define NARROW_f32 to_f32
#define NARROW_i32(x) (fabs(x) < power_of_two(31) ? (int)(x) : int_na())
typedef PASTE(ELEMENT_, A_TYPE) a_type;
typedef PASTE(ELEMENT_, B_TYPE) b_type;

enum { CONSTANT, WHOLE, RECYCLED };

KERNEL void apply_operation(const int64 count, GLOBAL const a_type* __restrict a,
                            const Cycle a_cycle, const int64 a_bits,
                            GLOBAL const b_type* __restrict b, const Cycle b_cycle,
                            const int64 b_bits, const int64 c_bits,
                            GLOBAL PASTE(ELEMENT_, RESULT_TYPE) * __restrict result) {
  const int64 first = GROUP * THREADS * ITEMS + THREAD;
  const int left = (int)lesser(count - first, THREADS * ITEMS);
  Cursor in_a = cursor_at(a_cycle, first), in_b = cursor_at(b_cycle, first);

  // Every load is issued before any value is looked at.
  a_type a_items[ITEMS];
  b_type b_items[ITEMS];
  UNROLL
  for (int k = 0; k < ITEMS; ++k) {
    const int64 i = first + k * THREADS;
    a_items[k] =
        A_ACCESS != CONSTANT && k * THREADS < left ? a[A_ACCESS == WHOLE ? i : in_a.value] : 0;
    b_items[k] =
        B_ACCESS != CONSTANT && k * THREADS < left ? b[B_ACCESS == WHOLE ? i : in_b.value] : 0;
    in_a = jumped(a_cycle, in_a);
    in_b = jumped(b_cycle, in_b);
  }
  UNROLL
  for (int k = 0; k < ITEMS; ++k) {
    const real value =
        OPERATION(A_ACCESS == CONSTANT ? from_bits(a_bits) : PASTE(from_, A_TYPE)(a_items[k]),
                  B_ACCESS == CONSTANT ? from_bits(b_bits) : PASTE(from_, B_TYPE)(b_items[k]),
                  from_bits(c_bits));
    if (k * THREADS < left) result[first + k * THREADS] = PASTE(NARROW_, RESULT_TYPE)(value);
  }
}
