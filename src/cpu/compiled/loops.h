// Compiles the loops of every statistic for the instruction set of the including file.

#define COMBINE(function) Combiner::function
#define LARGE_FN static __attribute__((noinline))

namespace vectors {

// clang-format off
#include "math/missing.h"
#include "math/combiners.h"
#include "cpu/compiled/lane_loops.h"
// clang-format on

static void interleave(const double* const* runs, int64 rows, double* panel) {
  const int64 whole_rows = rows - rows % WIDTH;
  for (int64 lane = 0; lane < LANES; lane += WIDTH) {
    for (int64 row = 0; row < whole_rows; row += WIDTH) {
      real square[WIDTH];
#pragma GCC unroll 8
      for (int64 k = 0; k < WIDTH; ++k) {
        square[k] = load(runs[lane + k] + row);
        __builtin_prefetch(runs[lane + k] + row + 64);
      }
      transpose(square);
#pragma GCC unroll 8
      for (int64 k = 0; k < WIDTH; ++k) store(panel + (row + k) * LANES + lane, square[k]);
    }
  }
  for (int64 row = whole_rows; row < rows; ++row) {
    for (int64 lane = 0; lane < LANES; ++lane) panel[row * LANES + lane] = runs[lane][row];
  }
}

static void separate(const double* panel, int64 rows, double* const* runs) {
  const int64 whole_rows = rows - rows % WIDTH;
  for (int64 lane = 0; lane < LANES; lane += WIDTH) {
    for (int64 row = 0; row < whole_rows; row += WIDTH) {
      real square[WIDTH];
#pragma GCC unroll 8
      for (int64 k = 0; k < WIDTH; ++k) square[k] = load(panel + (row + k) * LANES + lane);
      transpose(square);
#pragma GCC unroll 8
      for (int64 k = 0; k < WIDTH; ++k) store(runs[lane + k] + row, square[k]);
    }
  }
  for (int64 row = whole_rows; row < rows; ++row) {
    for (int64 lane = 0; lane < LANES; ++lane) runs[lane][row] = panel[row * LANES + lane];
  }
}

}  // namespace vectors

#include "cpu/compiled/row_loops.h"

// Rows that must be taken in order are only ever scanned, and only pairs take weights.
template <typename Lanes, typename Rows, int INPUT>
constexpr Loops loops_of() {
  Loops loops{};
  loops.words = Lanes::WORDS;
  loops.clear = Lanes::clear;
  loops.fold = Lanes::fold;
  loops.join = Lanes::join_lanes;
  loops.conclude = Lanes::conclude_lanes;
  loops.scan = Lanes::scan;
  if constexpr (INPUT != X_IN_ORDER) {
    loops.slide = Lanes::slide;
    loops.join_children = Rows::join_children;
    loops.summarise = Rows::summarise_span;
    loops.sweep = Rows::sweep_windows;
  }
  if constexpr (INPUT == X_AND_Y) {
    loops.convolve = Lanes::convolve;
    loops.weigh = Rows::weigh_window;
  }
  return loops;
}

#define LINE(name, combiner, finish, input, result, missing)                                  \
  loops_of<vectors::LaneLoops<vectors::combiner##_combiner, vectors::finish, input, missing>, \
           RowLoops<combiner##_combiner, finish, input, missing>, input>(),
static constexpr Loops all_loops[] = {GUST_STATISTICS(LINE)};

const InstructionSet instructions{all_loops, vectors::interleave, vectors::separate};
