#pragma once

// The vectorised loops of neighbour search, which compiled/loops.h defines.

#include "cpu/isa/targets.h"
#include "neighbours/geometry.h"

namespace gust::neighbours {

// A panel is this many points in double precision, column by column.
constexpr int64 PANEL = 32;

// How many queries are scored at once, and the most places they are scored at.
constexpr int64 SQUAD = 4, PIECE = 1024;

struct Squad {
  const float* sketches[SQUAD];
  float limits[SQUAD];
};

struct Loops {
  // Each writes PANEL results.
  void (*lengths)(const Space& space, const double* panel, Point other, double* lengths);
  void (*distances)(const Space& space, const double* panel, Point other, double* distances);
  void (*least_sums)(const Space& space, const double* panel, const double* centres, int64 count,
                     int64* homes, double* sums);

  // Scores whole blocks into a row of PIECE for each query. Returns a bit for each query that has a
  // score within its limit.
  unsigned (*score)(const Space& space, const Squad& squad, const float* sketches,
                    const float* lengths, int64 blocks, float* scores);
  // Sets a bit for each of some scores that is within a limit, and returns how many are.
  int64 (*mark)(const float* scores, Span some, float limit, uint32* marks);
};

// By whether the metric is MANHATTAN, and then by whether it is weighted.
using LoopTable = std::array<std::array<Loops, 2>, 2>;

}  // namespace gust::neighbours

namespace gust::cpu {
GUST_DECLARE_TABLES(neighbours::LoopTable, neighbour_loops)
}
