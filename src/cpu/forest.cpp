#include "cpu/forest.h"

#include "core/parallel.h"
#include "cpu/lanes.h"
#include "cpu/summaries.h"

namespace gust::cpu {

constexpr int64 leaf_bits = 6;
constexpr int64 leaf_rows = 1 << leaf_bits;

Forest::Forest(const Job& job, const InstructionSet& instructions, int64 longest)
    : loops_(loops_for(job, instructions)),
      pyramid_(pyramid_for(job.all_rows(), leaf_bits, longest)),
      nodes_per_series_(nodes_below(pyramid_, pyramid_.levels)) {
  if (pyramid_.levels == 0) return;
  words_.room_for(job.series * nodes_per_series_ * loops_.words);
  grow_leaves(job, instructions);

  for (int64 level = 1; level < pyramid_.levels; ++level) {
    const int64 children = nodes_below(pyramid_, level - 1);
    const int64 parents = nodes_below(pyramid_, level);
    const int64 count = nodes_of(pyramid_, level).end;
    const Parts by_series(count, count, job.series);
    for_each_run(by_series.all(), 4096, threads_for(16 * by_series.all().end), [&](Span run) {
      by_series.for_each_in(run, [&](Span all, Span part) {
        const int64 series = all.begin / count;
        const int64 first = part.begin - all.begin;
        loops_.join_children(node(series, children + first * BRANCHES), size_of(part),
                             node(series, parents + first));
      });
    });
  }
}

void Forest::grow_leaves(const Job& job, const InstructionSet& instructions) {
  const Span leaves = nodes_of(pyramid_, 0);
  const bool abreast = goes_abreast(job);
  const int64 band = abreast ? 8 * LANES : 1;
  const int64 bands = divide_up(job.series, band);
  const int64 together = abreast ? 1 : LANES;
  const int64 leaves_per_task = 512;

  in_parallel(bands * divide_up(leaves.end, leaves_per_task), threads_for(job.size()),
              [&](Tasks& tasks) {
                Loader loader(job, instructions);
                const Summaries summaries(loops_, band);
                while (const auto task = tasks.next()) {
                  const Span own = nth_run(leaves, leaves_per_task, *task / bands);
                  for (int64 k = 0; k * together < size_of(own); ++k) {
                    const Span now = nth_run(own, together, k);
                    Lanes lanes{nth_run(job.all_series(), band, *task % bands), abreast};
                    for (int64 lane = 0; lane < size_of(now); ++lane) {
                      lanes.rows[lane] = nth_run(job.all_rows(), leaf_rows, now.begin + lane);
                      lanes.origins[lane] = lanes.rows[lane].begin;
                    }
                    loops_.clear(summaries.from(0), lanes.count());
                    loops_.fold(job, summaries.from(0), loader.load(lanes, {0, leaf_rows}));
                    for (int64 lane = 0; lane < size_of(now) * size_of(lanes.series); ++lane) {
                      Word* leaf = abreast ? node(lanes.series.begin + lane, now.begin)
                                           : node(lanes.series.begin, now.begin + lane);
                      copy(loops_, summaries.from(lane), {leaf, 1}, 1);
                    }
                  }
                }
              });
}

}  // namespace gust::cpu
