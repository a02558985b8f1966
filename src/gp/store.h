#pragma once

// Matrices of doubles on the host or on a device, and copies between any two.

#include "core/memory.h"
#include "linalg/linalg.h"

namespace gust::gp {

using linalg::Matrix;

// Uninitialised, with columns padded for vectors. A null device is the host.
class Store {
 public:
  Store() = default;
  Store(gpu::Device* device, int64 rows, int64 columns);
  // One column.
  Store(gpu::Device* device, const std::vector<double>& values);

  static int64 pitch_for(int64 rows);

  int64 rows() const { return rows_; }
  int64 pitch() const { return pitch_; }
  int64 bytes() const { return pitch_ * columns_ * int64{sizeof(double)}; }
  gpu::Device* device() const { return device_; }
  double* host() const { return host_.data(); }
  const gpu::Buffer& buffer() const { return buffer_; }

  Matrix block(Span rows, Span columns) const;
  Matrix all() const { return block({0, rows_}, {0, columns_}); }

 private:
  gpu::Device* device_ = nullptr;
  int64 rows_ = 0, columns_ = 0, pitch_ = 0;
  Scratch<double> host_;
  gpu::Buffer buffer_;
};

// Converts by value. The two have one shape.
void copy(const Matrix& from, const Matrix& to);

// Column after column.
std::vector<double> values_of(const Matrix& matrix);
std::vector<double> diagonal_of(const Matrix& square);

}  // namespace gust::gp
