#include "core/selection.h"
#include "gpu/gpu.h"
#include "gpu/run.h"
#include "gpu/sources.h"

namespace gust::gpu {
namespace {

// Segments with more rows are narrowed down instead of ranked.
constexpr int64 longest_ranked = 1 << 20;

// Ranking takes some ten times the memory of the rows.
int64 ranked_size(const Run& run) {
  const int64 room = run.device.capacity() - run.device.in_use();
  return clamped(lesser(room / 256, run.slab_size() / 8), 1 << 10, 1 << 22);
}

void find_quantiles(const Slab& slab, WindowShape shape, const Buffer& listed) {
  Device& device = slab.run.device;
  const Program program = slab.program(sources::quantile);
  const int64 count = Block{slab.task.series, slab.task.held}.size();
  const int64 windows = Block{slab.task.series, slab.task.results}.size();
  const int64 groups = divide_up(count + 1, program.threads);
  const auto counters = [&] { return device.allocate(4 * (count + 1)); };

  Buffer keys = device.allocate(8 * count);
  Buffer moved = counters();
  const Buffer missing = counters();
  const Buffer na = counters();
  slab.launch(program, "make_keys", groups, {keys, moved, missing, na});
  device.exclusive_sum(missing, missing, count + 1);
  device.exclusive_sum(na, na, count + 1);
  device.sort_pairs(keys, moved, count, slab.run.single ? 32 : 64);

  const int64 bits = bits_for(count);
  Buffer ranks = counters();
  const Buffer clear = counters();
  const Buffer zeros = counters();
  const Buffer searches = device.allocate(2 * windows * static_cast<int64>(sizeof(Search)));
  device.launch(program, "rank_keys", groups, {moved, count, bits, ranks, clear});
  slab.launch_each(program, "pose_or_answer", windows,
                   {shape, listed, missing, na, searches, Buffer(), keys});
  for (int64 bit = bits - 1; bit >= 0; --bit) {
    device.exclusive_sum(clear, zeros, count + 1);
    device.launch(program, "split_ranks", groups, {ranks, count, bit, zeros, moved, clear});
    device.launch(program, "descend_level", divide_up(2 * windows, program.threads),
                  {searches, 2 * windows, zeros, count});
    std::swap(ranks, moved);
  }
  slab.launch_each(program, "pose_or_answer", windows,
                   {shape, listed, missing, na, searches, ranks, keys});
  slab.finish();
}

void reduce_short_segments(const Run& run, Span segments) {
  const Parts& all = run.job.segments;
  const Span rows = all.covering(segments);
  const Buffer listed =
      run.device.upload(size_of(segments), sizeof(Span), [&](Span some, void* to) {
        for (int64 k = 0; k < size_of(some); ++k) {
          static_cast<Span*>(to)[k] = all[segments.begin + some.begin + k];
        }
      });
  run.for_each_band(size_of(rows), ranked_size(run), [&](Span band) {
    find_quantiles(Slab(run, band, rows, segments), {}, listed);
  });
}

Program census_program(const Slab& slab) {
  return slab.program(sources::census).define("BUCKETS", BUCKETS);
}

Census census_of(const Run& run, Block block) {
  Device& device = run.device;
  const auto zeros = [&device](int64 count) {
    return device.upload(std::vector<uint32>(count).data(), count);
  };
  const auto for_each_slab = [&run, block](const std::function<void(const Slab&, int64)>& visit) {
    const int64 size = run.slab_size();
    for (int64 k = 0; k * size < block.size(); ++k) {
      const Slab slab(run, block.series, nth_run(block.rows, size, k), {0, 0});
      visit(slab, divide_up(size_of(slab.task.held), CENSUS_ROWS));
      slab.finish();
    }
  };

  const auto histogram = [=, &device](KeyRange range, int64 shift) {
    std::vector<int64> counts(BUCKETS);
    for_each_slab([&](const Slab& slab, int64 groups) {
      const Buffer counted = zeros(BUCKETS);
      slab.launch(census_program(slab), "count_keys", groups,
                  {range.low, range.high, shift, counted});
      const std::vector<uint32> some = device.download<uint32>(counted, BUCKETS);
      for (int64 k = 0; k < BUCKETS; ++k) counts[k] += some[k];
    });
    return counts;
  };
  const auto collect = [=, &device](KeyRange range, int64 count) {
    const Buffer found = zeros(1);
    const Buffer keys = device.allocate(8 * count);
    for_each_slab([&](const Slab& slab, int64 groups) {
      slab.launch(census_program(slab), "collect_keys", groups,
                  {range.low, range.high, found, keys});
    });
    return device.download<uint64>(keys, count);
  };
  return {run.single ? 32 : 64, histogram, collect};
}

void reduce_long_segment(const Run& run, int64 segment) {
  const Span rows = run.job.segments[segment];
  for (int64 series = 0; series < run.job.series; ++series) {
    const Span one{series, series + 1};
    const double result = long_quantile(run.job, size_of(rows), census_of(run, {one, rows}));
    const Slab slab(run, one, {0, 0}, {segment, segment + 1});
    slab.launch(census_program(slab), "put", 1, {run.real_bits(result)});
    slab.finish();
  }
}

}  // namespace

void reduce_quantile(Device& device, const Job& job) {
  const Run run(device, job);
  const Parts& segments = job.segments;
  const int64 size = ranked_size(run);
  const int64 longest = lesser(size, longest_ranked);
  for (int64 first = 0, end = 1; first < segments.count(); first = end++) {
    const Span rows = segments[first];
    if (size_of(rows) > longest) {
      reduce_long_segment(run, first);
      continue;
    }
    for (; end < segments.count(); ++end) {
      const Span next = segments[end];
      if (size_of(next) > longest || next.end - rows.begin > size / job.series) break;
    }
    reduce_short_segments(run, {first, end});
  }
}

void move_quantile(Device& device, const Job& job, const Windows& windows) {
  const Run run(device, job);
  const int64 size = ranked_size(run);
  // Room is left for the rows that windows share, which would cost a level.
  for (const Batch& batch : quantile_batches(job, windows, size / job.series * 15 / 16)) {
    run.for_each_band(greater(size_of(batch.reach), size_of(batch.rows)), size, [&](Span band) {
      const Slab slab(run, band, batch.reach, batch.rows);
      find_quantiles(slab, windows.shape(), slab.list(windows));
    });
  }
}

}  // namespace gust::gpu
