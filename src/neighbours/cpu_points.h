#pragma once

// Points on the CPU: settled, and stored row by row.

#include "core/memory.h"
#include "neighbours/cover.h"
#include "neighbours/loops.h"

namespace gust::neighbours {

const Loops& loops_for(const Measure& measure);

Scratch<double> settled_rows(const Space& space, const Points& points, Span rows);

// Fills a panel with point(0) to point(count - 1), and repeats the last in the lanes left over.
template <typename PointAt>
void fill_panel(const Space& space, int64 count, const PointAt& point, double* panel) {
  for (int64 lane = 0; lane < PANEL; ++lane) {
    const Point from = point(lesser(lane, count - 1));
    for (int64 j = 0; j < space.columns; ++j) panel[j * PANEL + lane] = from.at[j * from.stride];
  }
}

// The representatives, in the two forms that loops read.
struct Centres {
  Centres(const Space& space, const double* points, const std::vector<int>& rows);

  int64 count;
  Scratch<double> columns, panels;
};

// Rows in the order of their keys, ties to the lower row, and where each cell starts.
struct Arrangement {
  std::vector<int> order;
  std::vector<int64> starts;
};

Arrangement arrange_by_cell(const Measure& measure, const double* points, int64 count,
                            const Centres& centres, const Progress& progress);

}  // namespace gust::neighbours
