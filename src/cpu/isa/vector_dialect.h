// The names of math/scalar.h for a vector `real`. Comparisons and ?: work lane by lane.

using mask = decltype(real{} < real{});
using whole = mask;
using tally = mask;
enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, TALLY_BITS = 64 };
constexpr int64 WIDTH = sizeof(real) / sizeof(double);

FN whole bits_of(real x) { return reinterpret_cast<whole>(x); }
FN real from_bits(whole bits) { return reinterpret_cast<real>(bits); }
FN mask has_na_mark(real x) { return (bits_of(x) & 0xffffffff) == 1954; }
FN real real_of(double value) { return value - real{}; }
FN whole whole_of(int64 value) { return value + whole{}; }
FN tally tally_of(int64 value) { return whole_of(value); }
FN real rounding_of(tally) { return real{}; }
FN real fabs(real x) { return from_bits(bits_of(x) & INT64_MAX); }

// Exact from 0 to 2^52. Only AVX-512 has an instruction for this.
FN real to_real(tally n) { return from_bits(n | bits_of(real_of(0x1p52))) - 0x1p52; }

FN whole shifted_down(whole bits, int by) {
  using Bits = uint64 __attribute__((vector_size(sizeof(real))));
  return reinterpret_cast<whole>(reinterpret_cast<Bits>(bits) >> by);
}

template <typename Vector = real>
FN Vector load(const void* from) {
  Vector v;
  __builtin_memcpy(&v, from, sizeof v);
  return v;
}

template <typename Vector>
FN void store(void* to, Vector v) {
  __builtin_memcpy(to, &v, sizeof v);
}

#include "math/numbers.h"
