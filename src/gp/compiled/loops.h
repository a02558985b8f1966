// Compiles the passes for the instruction set of the including file.

#undef UNROLL
#define UNROLL _Pragma("GCC unroll 16")

namespace vectors {

using namespace gp;

FN real each(double value) { return real_of(value); }

FN real load_apart(const double* from, int64 stride) {
  real lanes{};
  for (int64 lane = 0; lane < WIDTH; ++lane) lanes[lane] = from[lane * stride];
  return lanes;
}

FN real counting_from(int64 first) {
  constexpr double lanes[] = {0, 1, 2, 3, 4, 5, 6, 7};
  return load(lanes) + static_cast<double>(first);
}

// clang-format off
#include "math/covariance.h"
#include "math/gp_passes.h"
// clang-format on

template <void (*pass)(const Plan*, Cursor), int family = GAUSSIAN, bool product = false>
static void loop(const Plan& given, const HostOperands& operands, Span rows, int64 part) {
  // Copies, which no store can be thought to change.
  const Plan plan = given;
  const auto [points, runs, numbers, tile, sums] = operands;
  for (int64 row = rows.begin; row < rows.end; row += WIDTH) {
    pass(&plan,
         {family, product, row, part, points != nullptr ? points + row : nullptr, runs, numbers,
          tile != nullptr ? tile + row : nullptr, sums != nullptr ? sums + row : nullptr});
  }
}

template <void (*pass)(const Plan*, Cursor)>
static Loop loop_of(Kernel kernel) {
  constexpr Loop loops[][2] = {{loop<pass, MATERN52>, loop<pass, MATERN52, true>},
                               {loop<pass, GAUSSIAN>, loop<pass, GAUSSIAN>},
                               {loop<pass, MATERN32>, loop<pass, MATERN32, true>},
                               {loop<pass, EXPONENTIAL>, loop<pass, EXPONENTIAL, true>}};
  return loops[kernel.family][kernel.product];
}

static Loop find_loop(Pass pass, Kernel kernel) {
  switch (pass) {
    case Pass::standardise:
      return loop<standardise>;
    case Pass::sum_values:
      return loop_of<sum_values>(kernel);
    case Pass::sum_slopes:
      return loop_of<sum_slopes>(kernel);
    case Pass::sum_squares:
      return loop<sum_squares>;
    case Pass::finish_values:
      return loop<finish_values>;
    case Pass::finish_slopes:
      return loop<finish_slopes>;
    default:
      return loop<finish_covariances>;
  }
}

}  // namespace vectors

const gp::LoopFinder gp_loops = vectors::find_loop;
