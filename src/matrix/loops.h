#pragma once

// The elementwise loops that are compiled for each instruction set. Every count is a multiple of
// the widest vector.

#include "cpu/isa/targets.h"

namespace gust::cpu {

struct ElementLoops {
  static constexpr int64 widest = 8;

  using Apply = void (*)(const double* a, const double* b, double c, double* result, int64 count);
  using Widen = void (*)(const void* from, double* to, int64 count);
  using Narrow = void (*)(const double* from, void* to, int64 count);

  const Apply* apply;  // in the order of math/operations.h
  Widen from_f32, from_i32;
  Narrow to_f32, to_i32;
};

GUST_DECLARE_TABLES(ElementLoops, element_loops)

}  // namespace gust::cpu
