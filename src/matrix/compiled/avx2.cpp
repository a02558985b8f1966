#include "matrix/loops.h"

#define LOOPS "matrix/compiled/loops.h"
#include "cpu/isa/avx2.h"
