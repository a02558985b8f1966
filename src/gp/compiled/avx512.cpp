#include "gp/loops.h"

#define LOOPS "gp/compiled/loops.h"
#include "cpu/isa/avx512.h"
