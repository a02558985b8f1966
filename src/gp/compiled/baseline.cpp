#include "gp/loops.h"

#define LOOPS "gp/compiled/loops.h"
#include "cpu/isa/baseline.h"
