#pragma once

// Where a matrix function runs: on the device of its device arrays, in single precision only if all
// of them are.

#include "matrix/elementwise.h"
#include "r/device_array.h"

namespace gust::r {

class Site {
 public:
  // Anything that is not a device array is passed over, but there must be one.
  explicit Site(const std::vector<SEXP>& operands);

  Type storage(Mode mode) const { return storage_of(mode, single_); }
  Rcpp::RObject new_array(Mode mode, int64 length) const;

  // An operand here and in a type. What this and term() return lasts as long as the site.
  Array place(const Array& array, Type type);
  // One ordinary value becomes a constant, and so needs no transfer.
  matrix::Term term(SEXP operand, std::optional<Type> type = std::nullopt);

 private:
  SEXP like_ = nullptr;
  gpu::Device* device_ = nullptr;
  bool single_ = false;
  std::vector<matrix::Room> rooms_;
};

inline int64 count_of(double number) { return static_cast<int64>(number); }

// Fails unless the array has that many elements, as one whose saved attributes were changed may
// not.
void check_extents(const Array& array, int64 rows, int64 columns);

}  // namespace gust::r
