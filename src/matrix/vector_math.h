#pragma once

// The C library's vector forms of exp(), sin() and the like, where the system has them. They are
// several times faster than the scalar ones, and within four units in the last place.

#include <string_view>

#include "core/dialect.h"

namespace gust::matrix {

class VectorFunction {
 public:
  // By the name of an operation.
  explicit VectorFunction(std::string_view name);

  bool exists() const { return address_ != nullptr; }
  // `count` is a multiple of four.
  void operator()(const double* from, double* to, int64 count) const;

 private:
  void* address_ = nullptr;
};

}  // namespace gust::matrix
