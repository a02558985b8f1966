#pragma once

#include "core/memory.h"
#include "linalg/linalg.h"

namespace gust::linalg {

// A matrix as doubles on the host, which is all that R's BLAS is sure to take. It is the matrix
// itself if possible, or else a copy of everything from its first element to its last.
class Staged {
 public:
  explicit Staged(const Matrix& matrix);

  // Makes changes to a copy reach the matrix.
  void write_back() const;

  Matrix on_host() const;

  double* values = nullptr;
  const int rows, columns, stride;

 private:
  Array in_matrix(Span elements) const;

  const Matrix& matrix_;
  int64 length_;
  Scratch<double> copy_;
};

}  // namespace gust::linalg
