#pragma once

#include "gpu/run.h"

namespace gust::gpu {

// How a group's threads share parts in which each should have about `share` rows. It depends on
// the job's shape alone, as it decides the order of additions.
class Teams {
 public:
  Teams(const Run& run, int64 threads, int64 part_size, int64 share) : threads_(threads) {
    const int64 all_bits = bits_for(threads);
    const int64 wanted_bits = bits_for(divide_up(part_size, share));
    const int64 widest_bits = greater(lesser(5, all_bits), all_bits - wanted_bits);
    across_bits_ = lesser(bits_for(run.job.series), widest_bits);
    team_bits_ = lesser(wanted_bits, all_bits - across_bits_);
  }

  int64 size() const { return int64{1} << team_bits_; }

  Program program(const Slab& slab, const char* source) const {
    return slab.program(source, threads_)
        .define("ALONE", size() == 1 ? 1 : 0)
        .define("TOGETHER", size() == threads_ ? team_bits_ : 0);
  }

  Crew crew(Partition partition, Span parts) const {
    return {across_bits_, team_bits_, partition, parts};
  }

  int64 groups(const Slab& slab, Span parts) const {
    return divide_up(size_of(slab.task.series), int64{1} << across_bits_) *
           divide_up(size_of(parts), threads_ >> (across_bits_ + team_bits_));
  }

 private:
  int64 threads_, across_bits_, team_bits_;
};

}  // namespace gust::gpu
