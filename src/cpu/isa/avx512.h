#include "cpu/isa/targets.h"

#if GUST_X86_VECTORS
#include <immintrin.h>

GUST_BEGIN_TARGET("avx512f,avx512dq,avx2,fma")

namespace gust::cpu::avx512 {
namespace vectors {

using real = double __attribute__((vector_size(64)));

FN real fma(real a, real b, real c) { return _mm512_fmadd_pd(a, b, c); }
FN real sqrt(real a) { return _mm512_maskz_sqrt_pd(0xff, a); }

// Three perfect shuffles transpose eight vectors.
FN void transpose(real* v) {
  const __m512i low = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
  const __m512i high = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
#pragma GCC unroll 3
  for (int round = 0; round < 3; ++round) {
    const real old[8] = {v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]};
#pragma GCC unroll 4
    for (int64 k = 0; k < 4; ++k) {
      v[2 * k] = _mm512_permutex2var_pd(old[k], low, old[k + 4]);
      v[2 * k + 1] = _mm512_permutex2var_pd(old[k], high, old[k + 4]);
    }
  }
}

#include "cpu/isa/vector_dialect.h"

}  // namespace vectors

#include LOOPS

}  // namespace gust::cpu::avx512

GUST_END_TARGET
#endif
