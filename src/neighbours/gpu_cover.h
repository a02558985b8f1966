#pragma once

#include "neighbours/gpu_points.h"

namespace gust::neighbours {

class GpuCover final : public Cover {
 public:
  GpuCover(const GpuSpace& space, const Buffer& points, int64 count, const Plan& plan,
           const Progress& progress);

  Plan plan() const override;
  void search(const Lookup& lookup) const override;

 private:
  // The results of a batch of queries. Lists begin at `starts`, or else every k.
  struct Lists {
    Span batch;
    int64 length;
    std::vector<int64> starts;
    Buffer distances, rows, sizes;
  };

  Lists next_batch(const Lookup& lookup, int64 first) const;
  Lists new_lists(Span batch, int64 length, int64 count) const;
  int64 shares_for(const Lookup& lookup, int64 queries) const;
  void fill(const Lookup& lookup, const Lists& lists) const;
  void fill_shares(const Lookup& lookup, const Lists& lists, int64 shares) const;
  void deliver(const Lookup& lookup, const Lists& lists) const;

  const GpuSpace& space_;
  gpu::Device& device_;
  const Buffer& points_;
  const int kind_;
  const int64 places_;
  const Buffer representatives_;
  const Gathered centres_;
  Buffer starts_, order_, cells_, lengths_, sketches_;
};

}  // namespace gust::neighbours
