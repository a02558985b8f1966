#include "neighbours/loops.h"

#define ROUGH_FMA _mm256_fmadd_ps
#define LANES_AT_MOST(a, b) _mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ))
#define LOOPS "neighbours/compiled/loops.h"
#include "cpu/isa/avx2.h"
