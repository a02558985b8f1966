#pragma once

#include <functional>
#include <optional>

#include "gp/model.h"

namespace gust::gp {

// Where to write what is wanted, on the host or on the device that computes.
struct Predictions {
  std::optional<Matrix> mean, variance, gradient, variance_gradient, covariance;
  // Added to each variance.
  double noise = 0;
};

// Calls `report` between tiles, with the fraction that is done.
void predict(gpu::Device* device, const Model& model, const Matrix& points,
             const Predictions& wanted, const std::function<void(double)>& report);

}  // namespace gust::gp
