#pragma once

// A model where it predicts. A device keeps the last few between calls.

#include <memory>

#include "gp/runs.h"

namespace gust::gp {

class PlacedModel {
 public:
  static std::shared_ptr<PlacedModel> of(gpu::Device* device, const Model& model);

  PlacedModel(gpu::Device* device, const Model& model);

  // Multiplies rows on the right by the inverse of op(T). `model` is the one this was made from.
  void divide(const Matrix& rows, linalg::Op op, const Model& model);

  int64 bytes() const { return runs.coordinates.bytes() + factor_.bytes(); }

  const Runs runs;
  const Store weights;

 private:
  void place_factor(const Model& model);

  // On a device, from the first call that needs it: T or its inverse.
  Store factor_;
  bool is_inverse_ = false;
};

// The diagonal of the inverse of [K F; F' 0], for the runs.
std::vector<double> precisions(gpu::Device* device, const Model& model);

}  // namespace gust::gp
