#include "cpu/loops.h"

#define LOOPS "cpu/compiled/loops.h"
#include "cpu/isa/avx2.h"
