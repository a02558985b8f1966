#pragma once

// Runs the passes of math/gp_passes.h where their operands live.

#include "gp/plan.h"
#include "gp/store.h"

namespace gust::gp {

// Those that a pass does not use stay null.
struct Operands {
  const Store* points = nullptr;
  const Store* runs = nullptr;
  const Store* numbers = nullptr;
  const Store* tile = nullptr;
  const Store* sums = nullptr;
};

void run(Pass pass, Kernel kernel, Plan plan, const Operands& operands);

}  // namespace gust::gp
