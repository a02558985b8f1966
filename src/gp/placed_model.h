#pragma once

// A model where it predicts. A device keeps the last few between calls.

#include <memory>

#include "gp/runs.h"

namespace gust::gp {

class PlacedModel {
 public:
  static std::shared_ptr<PlacedModel> of(gpu::Device* device, const Model& model);

  PlacedModel(gpu::Device* device, const Model& model);

  // Gets ready to divide so many rows. `model` is the one this was made from.
  void place_factor(const Model& model, int64 rows);

  // Multiplies the first rows of a tile on the right by the inverse of op(T).
  void divide(Store& tile, int64 rows, linalg::Op op, const Model& model) const;

  int64 bytes() const { return runs.coordinates.bytes() + factor_.bytes(); }

  const Runs runs;
  const Store weights;

 private:
  // T or its inverse. Empty until a call needs it, or where the model's own will do.
  Store factor_;
  bool is_inverse_ = false;
};

// The diagonal of the inverse of [K F; F' 0], for the runs.
std::vector<double> precisions(gpu::Device* device, const Model& model);

}  // namespace gust::gp
