// Two lanes, which every 64-bit processor has: SSE2 or NEON.

#include "cpu/isa/targets.h"

namespace gust::cpu::baseline {
namespace vectors {

using real = double __attribute__((vector_size(16)));

FN real fma(real a, real b, real c) {
  return real{std::fma(a[0], b[0], c[0]), std::fma(a[1], b[1], c[1])};
}

FN real sqrt(real a) { return real{std::sqrt(a[0]), std::sqrt(a[1])}; }

FN void transpose(real* v) {
  const real first{v[0][0], v[1][0]};
  v[1] = real{v[0][1], v[1][1]};
  v[0] = first;
}

#include "cpu/isa/vector_dialect.h"

}  // namespace vectors

#include LOOPS

}  // namespace gust::cpu::baseline
