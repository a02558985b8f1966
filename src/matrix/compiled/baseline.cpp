#include "matrix/loops.h"

#define LOOPS "matrix/compiled/loops.h"
#include "cpu/isa/baseline.h"
