#include "cpu/isa/targets.h"

#if GUST_X86_VECTORS
#include <immintrin.h>

GUST_BEGIN_TARGET("avx2,fma")

namespace gust::cpu::avx2 {
namespace vectors {

using real = double __attribute__((vector_size(32)));

FN real fma(real a, real b, real c) { return _mm256_fmadd_pd(a, b, c); }
FN real sqrt(real a) { return _mm256_sqrt_pd(a); }

FN void transpose(real* v) {
  const real even_low = _mm256_unpacklo_pd(v[0], v[1]), odd_low = _mm256_unpackhi_pd(v[0], v[1]);
  const real even_high = _mm256_unpacklo_pd(v[2], v[3]), odd_high = _mm256_unpackhi_pd(v[2], v[3]);
  v[0] = _mm256_permute2f128_pd(even_low, even_high, 0x20);
  v[1] = _mm256_permute2f128_pd(odd_low, odd_high, 0x20);
  v[2] = _mm256_permute2f128_pd(even_low, even_high, 0x31);
  v[3] = _mm256_permute2f128_pd(odd_low, odd_high, 0x31);
}

#include "cpu/isa/vector_dialect.h"

}  // namespace vectors

#include LOOPS

}  // namespace gust::cpu::avx2

GUST_END_TARGET
#endif
