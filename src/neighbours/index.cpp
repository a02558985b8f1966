#include "neighbours/index.h"

#include <algorithm>

namespace gust::neighbours {

Index::Built& Index::on(gpu::Device* device, const Points& copy) {
  Built& built = built_[device];
  if (!built.cloud) {
    built.cloud =
        device != nullptr ? cloud_on_gpu(*device, copy, measure_) : cloud_on_cpu(copy, measure_);
  }
  return built;
}

const Plan& Index::build(gpu::Device* device, const Points& copy, const Progress& progress) {
  on(device, copy);
  return cells_ = cover(device, Method::exact, 0, progress).plan();
}

const Cover& Index::cover(gpu::Device* device, Method method, int64 candidates,
                          const Progress& progress) {
  Built& built = on(device, points_);
  if (method == Method::brute) {
    if (!built.brute) built.brute = built.cloud->cover(runs_of_rows(points_.rows), progress);
    return *built.brute;
  }
  if (!built.exact) {
    // The CPU always computes in double precision, where points may belong to other cells.
    const bool still_holds = device != nullptr || !measure_.single;
    built.exact = built.cloud->cover(
        still_holds ? cells_ : Plan{VORONOI, cells_.representatives, {}, {}}, progress);
  }
  if (method == Method::exact) return *built.exact;
  if (!built.one_shot || built.candidates != candidates) {
    built.one_shot.reset();
    built.one_shot = built.cloud->cover(balls(*built.exact, candidates, progress), progress);
    built.candidates = candidates;
  }
  return *built.one_shot;
}

// The points must be on the host.
Plan Index::balls(const Cover& exact, int64 candidates, const Progress& progress) const {
  const int64 count = cells_.cells();
  Selection centres(points_, cells_.representatives);
  Plan plan{BALLS, cells_.representatives, {}, std::vector<int>(count * candidates)};
  for (int64 cell = 0; cell <= count; ++cell) plan.starts.push_back(cell * candidates);

  Lookup lookup;
  lookup.queries = centres.points();
  lookup.k = candidates;
  lookup.deliver = [&](int64 cell, Found found) {
    std::copy_n(found.rows, greater(found.size, 0), &plan.order[cell * candidates]);
  };
  lookup.progress = [&](double) { progress(real_nan()); };
  exact.search(lookup);
  return plan;
}

Cost Index::cost(Method method, int64 queries, int64 k) const {
  const auto is_built = [&](bool on_gpu) {
    return std::any_of(built_.begin(), built_.end(), [&](const auto& one) {
      return (one.first != nullptr) == on_gpu && one.second.cloud;
    });
  };
  const auto n = static_cast<double>(points_.rows), d = static_cast<double>(points_.columns);
  const auto m = static_cast<double>(queries), listed = static_cast<double>(k);
  const double cells = method == Method::brute ? 1 : static_cast<double>(cells_.cells());
  const double visited = method == Method::one_shot ? 3 : std::exp2(1 + 0.7 * d);

  // Seconds on one thread. A GPU is guessed to do the arithmetic 200 times as fast.
  const double to_assign = 6e-11 * cells * (d + 1);
  const double to_build = n * (2e-8 + 3e-9 * d + (cells_.starts.empty() ? to_assign : 0));
  const double to_scan = 1.5e-11 * n * (d + 2) * std::fmin(visited / cells, 1);
  const double to_search = m * (to_assign + to_scan + 1e-7 * (listed + 5));
  const double moved = (is_built(true) ? 0 : 8 * n * d) + m * (8 * d + 12 * listed);
  return {(is_built(false) ? 0 : to_build) + to_search,
          5e-4 + ((is_built(true) ? 0 : to_build) + to_search) / 200 + 4 * to_scan, moved};
}

}  // namespace gust::neighbours
