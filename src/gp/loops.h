#pragma once

// The passes as the CPU runs them, compiled for each instruction set.

#include "cpu/isa/targets.h"
#include "gp/plan.h"

namespace gust::gp {

// The arguments of a pass, in host memory. Those it does not use are null.
struct HostOperands {
  double* points;
  const double *runs, *numbers;
  double *tile, *sums;
};

using Loop = void (*)(const Plan&, const HostOperands&, Span rows, int64 part);
using LoopFinder = Loop (*)(Pass, Kernel);

}  // namespace gust::gp

namespace gust::cpu {
GUST_DECLARE_TABLES(gp::LoopFinder, gp_loops)
}
