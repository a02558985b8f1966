#pragma once

#include "gp/model.h"
#include "gp/passes.h"

namespace gust::gp {

// The plan for some points against some runs. Its parts depend on the runs alone, so a sum does
// not depend on what else is asked.
Plan plan_for(int64 points, int64 runs, int64 inputs, int64 trend_terms);

// A design's runs, scaled and placed on the host or a device.
struct Runs {
  Runs(gpu::Device* device, const Design& design);

  // Fills `points` with the rows of `given`, scaled as the runs are.
  void take(const Matrix& given, const Store& points) const;

  Kernel kernel;
  // Of the runs against themselves.
  Plan plan;
  Store scaling, coordinates;
};

// A number for each run and each of `terms`, laid out as the passes read them.
Store padded_weights(gpu::Device* device, const double* values, int64 runs, int64 terms);

}  // namespace gust::gp
