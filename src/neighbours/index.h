#pragma once

// Points with the covers built for them so far, on each back end that has been asked.

#include <map>

#include "dispatch/devices.h"
#include "neighbours/cover.h"

namespace gust::neighbours {

enum class Method { exact, brute, one_shot };

class Index {
 public:
  // `points` must outlive this. If `cells` is already arranged, it was in the measure's precision.
  Index(Points points, Measure measure, Plan cells)
      : points_(points), measure_(std::move(measure)), cells_(std::move(cells)) {}

  const Points& points() const { return points_; }
  bool is_single() const { return measure_.single; }

  bool is_on(gpu::Device* device) const {
    const auto found = built_.find(device);
    return found != built_.end() && found->second.cloud;
  }

  // Arranges the cells, once, from a `copy` of the points that may already be on the device.
  const Plan& build(gpu::Device* device, const Points& copy, const Progress& progress);

  // `candidates` is how many points one_shot gives each representative.
  const Cover& cover(gpu::Device* device, Method method, int64 candidates,
                     const Progress& progress);

  // A rough guess at a search, and at whatever must be built for it.
  Cost cost(Method method, int64 queries, int64 k) const;

 private:
  struct Built {
    std::unique_ptr<Cloud> cloud;
    std::unique_ptr<Cover> exact, brute, one_shot;
    int64 candidates = 0;
  };

  Built& on(gpu::Device* device, const Points& copy);
  Plan balls(const Cover& exact, int64 candidates, const Progress& progress) const;

  Points points_;
  Measure measure_;
  Plan cells_;
  std::map<gpu::Device*, Built> built_;
};

}  // namespace gust::neighbours
