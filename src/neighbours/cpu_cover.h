#pragma once

#include "neighbours/cpu_points.h"

namespace gust::neighbours {

class CpuCover final : public Cover {
 public:
  CpuCover(const Measure& measure, const double* points, Plan plan);

  Plan plan() const override { return layout; }
  void search(const Lookup& lookup) const override;

  Point point(int64 row) const { return row_of(space, points, row); }
  Point centre(int64 cell) const { return point(layout.representatives[cell]); }
  void prefetch(int64 row) const {
    const double* at = point(row).at;
    for (int j = 0; j < lesser(space.columns, 64); j += 8) __builtin_prefetch(at + j);
  }

  const Measure& measure;
  const Space space;
  const double* const points;
  Plan layout;
  const Centres centres;
  std::vector<Cell> cells;
  // By place in the plan's order, as seen from the place's representative.
  Scratch<float> sketches, lengths;

 private:
  void sketch_cell(int64 index, Scratch<double>& room);
};

}  // namespace gust::neighbours
