#pragma once

// The operations of math/operations.h over whole arrays.

#include <string_view>

#include "matrix/room.h"

namespace gust::matrix {

struct Operation {
  std::string_view symbol, name;
  int64 number;
  bool is_cheap;
};

const Operation& operation_named(std::string_view name);

// An operand: an array whose elements are each used `each` times, and then recycled; or a constant.
struct Term {
  explicit Term(double constant) : constant(constant) {}
  explicit Term(const Array& array, int64 each = 1) : array(array), each(each) {}

  bool is_constant() const { return array.length == 0; }
  bool is_whole(int64 length) const { return array.length == length && each == 1; }

  Array array;
  int64 each = 1;
  double constant = 0;
};

// The arrays share a place. A result that an integer cannot hold is stored as NA.
void apply(const Operation& operation, const Term& a, const Term& b, double c, const Array& result);
void apply_on_host(const Operation& operation, const Term& a, const Term& b, double c,
                   const Array& result);

}  // namespace gust::matrix
