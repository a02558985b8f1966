#pragma once

#include "gpu/run.h"

namespace gust::gpu {

inline int64 power_of_two_from(int64 n) { return int64{1} << bits_for(n); }

// A crew for parts in which a thread should have about `share` rows. It depends on the job's shape
// alone, as it decides the order of additions.
inline Crew crew_for(const Run& run, int64 threads, int64 part_size, int64 share) {
  const int64 wanted = power_of_two_from(divide_up(part_size, share));
  const int64 widest = greater(lesser(32, threads), threads / wanted);
  const int64 across = lesser(power_of_two_from(run.job.series), widest);
  return {across, lesser(wanted, threads / across), {}, {}};
}

inline Crew assigned(Crew crew, Partition partition, Span parts) {
  return {crew.across, crew.team, partition, parts};
}

inline int64 groups_for(const Slab& slab, const Program& program, const Crew& crew) {
  return divide_up(size_of(slab.task.series), crew.across) *
         divide_up(size_of(crew.parts), program.threads / (crew.across * crew.team));
}

}  // namespace gust::gpu
