#include "neighbours/loops.h"

#define ROUGH_FMA _mm512_fmadd_ps
#define LANES_AT_MOST(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ)
#define LOOPS "neighbours/compiled/loops.h"
#include "cpu/isa/avx512.h"
