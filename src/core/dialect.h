#pragma once

// The shared mathematics as the host sees it, with `real` a double.

#include <cmath>
#include <cstdint>
#include <cstring>

#include "math/statistics.h"

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "gust gives wrong results under -ffast-math or -Ofast. Remove them from your Makevars."
#endif

#ifdef __CUDACC__
#define FN static __host__ __device__ __forceinline__
#else
#define FN static inline __attribute__((always_inline))
#endif
#define GLOBAL
#define UNROLL
#define AXIS_LIMIT MAX_AXES
#define SINGLE 0
#define SHORT_TALLY 0
#define WHOLE_RESULT 0
#define COMBINER GUST_COMBINER_TYPE
#define WHOLE_TO_REAL to_real
#define DOUBLE_BITS same_bits<int64>
#define BITS_DOUBLE same_bits<double>
#define FLOAT_BITS same_bits<int>
#define BITS_FLOAT same_bits<float>

namespace gust {

using int64 = std::int64_t;
using uint32 = std::uint32_t;
using uint64 = std::uint64_t;
using std::fabs;
using std::fma;
using std::sqrt;

template <typename To, typename From>
FN To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

// clang-format off
#include "math/layout.h"
#include "math/scalar.h"
#include "math/numbers.h"
#include "math/storage.h"
#include "math/missing.h"
#include "math/combiners.h"
#include "math/pyramid.h"
#include "math/quantile.h"
// clang-format on

FN Span within(Span span, Span limits) {
  const int64 begin = clamped(span.begin, limits.begin, limits.end);
  return {begin, clamped(span.end, begin, limits.end)};
}
FN Span shifted(Span span, int64 by) { return {span.begin + by, span.end + by}; }

FN int64 divide_up(int64 a, int64 b) { return (a + b - 1) / b; }
FN int64 round_up(int64 a, int64 unit) { return divide_up(a, unit) * unit; }

// The k-th run of `size` in a span.
FN Span nth_run(Span span, int64 size, int64 k) {
  return within(shifted({k * size, (k + 1) * size}, span.begin), span);
}

// The least b for which 2^b is at least n.
FN int bits_for(int64 n) {
  int bits = 0;
  while (int64{1} << bits < n) ++bits;
  return bits;
}

}  // namespace gust
