// Defines the table of matrix/loops.h for the instruction set that includes this.

namespace vectors {

#include "math/operations.h"

using Floats = float __attribute__((vector_size(sizeof(real) / 2)));
using Integers = int __attribute__((vector_size(sizeof(real) / 2)));

// As math/storage.h. A conversion moves the mark of NA to other bits.
constexpr int64 widened_na = 0x7ff8000000000000 | int64{1954} << 29;
constexpr double integer_na = -0x1p31;

static void from_floats(const void* from, double* to, int64 count) {
  for (int64 i = 0; i < count; i += WIDTH) {
    const real x = __builtin_convertvector(load<Floats>(static_cast<const float*>(from) + i), real);
    store(to + i, bits_of(fabs(x)) == widened_na ? real_na() : x);
  }
}

static void from_integers(const void* from, double* to, int64 count) {
  for (int64 i = 0; i < count; i += WIDTH) {
    const real x = __builtin_convertvector(load<Integers>(static_cast<const int*>(from) + i), real);
    store(to + i, x == integer_na ? real_na() : x);
  }
}

static void to_floats(const double* from, void* to, int64 count) {
  for (int64 i = 0; i < count; i += WIDTH) {
    const real x = load(from + i);
    const real marked = has_na_mark(x) ? from_bits(whole_of(widened_na)) : x;
    store(static_cast<float*>(to) + i, __builtin_convertvector(is_nan(x) ? marked : x, Floats));
  }
}

static void to_integers(const double* from, void* to, int64 count) {
  for (int64 i = 0; i < count; i += WIDTH) {
    const real x = load(from + i);
    const real held = fabs(x) < 0x1p31 ? x : real_of(integer_na);
    store(static_cast<int*>(to) + i, __builtin_convertvector(held, Integers));
  }
}

#define SKIP(...)
#define VECTOR_LOOP(identifier, name, expression)                                            \
  static void apply_##identifier(const double* as, const double* bs, double constant,        \
                                 double* result, int64 count) {                              \
    for (int64 i = 0; i < count; i += WIDTH) {                                               \
      [[maybe_unused]] const real a = load(as + i), b = load(bs + i), c = real_of(constant); \
      store<real>(result + i, expression);                                                   \
    }                                                                                        \
  }
OPERATIONS(VECTOR_LOOP, SKIP)

}  // namespace vectors

namespace scalars {

#include "math/functions.h"

#ifdef __GLIBC__
// The standard one writes to a global variable, which threads would fight over.
FN real lgamma(real a) {
  int sign = 0;
  return lgamma_r(a, &sign);
}
#endif

#define SCALAR_LOOP(identifier, name, expression)                                            \
  static void apply_##identifier(const double* as, const double* bs, double, double* result, \
                                 int64 count) {                                              \
    for (int64 i = 0; i < count; ++i) {                                                      \
      [[maybe_unused]] const real a = as[i], b = bs[i];                                      \
      result[i] = expression;                                                                \
    }                                                                                        \
  }
OPERATIONS(SKIP, SCALAR_LOOP)

}  // namespace scalars

#define OF_VECTORS(identifier, ...) vectors::apply_##identifier,
#define OF_SCALARS(identifier, ...) scalars::apply_##identifier,
constexpr ElementLoops::Apply operation_loops[] = {OPERATIONS(OF_VECTORS, OF_SCALARS)};

const ElementLoops element_loops{operation_loops, vectors::from_floats, vectors::from_integers,
                                 vectors::to_floats, vectors::to_integers};
