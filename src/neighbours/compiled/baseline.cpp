#include "neighbours/loops.h"

#define ROUGH_FMA(a, b, c) ((a) * (b) + (c))
#define LANES_AT_MOST(a, b) \
  ((a[0] <= b[0]) | (a[1] <= b[1]) << 1 | (a[2] <= b[2]) << 2 | (a[3] <= b[3]) << 3)
#define LOOPS "neighbours/compiled/loops.h"
#include "cpu/isa/baseline.h"
