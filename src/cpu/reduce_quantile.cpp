#include <array>
#include <mutex>

#include "core/access.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/selection.h"
#include "cpu/cpu.h"

namespace gust::cpu {
namespace {

// Longer segments are not copied, and get all the threads.
constexpr int64 longest_copied = 1 << 18;

// Calls visit(key) for each row of a block, a row at a time.
template <typename Visit>
void for_each_key(const Source& source, Block block, Visit visit) {
  std::array<double, 2048> room;
  const int64 step = static_cast<int64>(room.size()) / size_of(block.series);
  for (int64 k = 0; k * step < size_of(block.rows); ++k) {
    const Block run{block.series, nth_run(block.rows, step, k)};
    const double* values = source.packed(run, room.data());
    for (int64 i = 0; i < run.size(); ++i) visit(key_of(values[i]));
  }
}

// Gathers a `Found` on each thread with note(found, key), and hands them to gather() in turn.
template <typename Found, typename Note, typename Gather>
void search(const Source& source, Block block, KeyRange range, const Found& start, Note note,
            Gather gather) {
  constexpr int64 step = 1 << 16;
  std::mutex guard;
  in_parallel(divide_up(block.size(), step), threads_for(block.size()), [&](Tasks& tasks) {
    Found found = start;
    while (const auto task = tasks.next()) {
      for_each_key(source, {block.series, nth_run(block.rows, step, *task)},
                   [&, range](uint64 key) {
                     if (key - range.low <= range.high - range.low) note(found, key);
                   });
    }
    const std::lock_guard lock(guard);
    gather(found);
  });
}

Census census_of(const Source& source, Block block) {
  const auto histogram = [&source, block](KeyRange range, int shift) {
    std::vector<int64> counts(BUCKETS);
    search(
        source, block, range, std::vector<int64>(BUCKETS),
        [=](std::vector<int64>& own, uint64 key) { ++own[(key - range.low) >> shift]; },
        [&](const std::vector<int64>& own) {
          for (int64 k = 0; k < BUCKETS; ++k) counts[k] += own[k];
        });
    return counts;
  };
  const auto collect = [&source, block](KeyRange range, int64) {
    std::vector<uint64> keys;
    search(
        source, block, range, std::vector<uint64>(),
        [](std::vector<uint64>& own, uint64 key) { own.push_back(key); },
        [&](const std::vector<uint64>& own) { keys.insert(keys.end(), own.begin(), own.end()); });
    return keys;
  };
  return {KEY_BITS, histogram, collect};
}

void reduce_short_segments(const Job& job, const Source& source) {
  // Neighbouring series share cache lines, so they are copied together.
  const int64 longest = greater(lesser(job.segments.longest(), longest_copied), 1);
  const int64 band = clamped(longest_copied / longest, 1, lesser(job.series, 16));
  const int64 bands = divide_up(job.series, band);
  const int64 per_task = divide_up(1 << 14, band * greater(job.segments.typical(), 1));
  const Span all{0, bands * job.segments.count()};

  in_parallel(divide_up(all.end, per_task), threads_for(8 * job.size()), [&](Tasks& tasks) {
    const Scratch<uint64> keys(band * longest);
    std::array<double, 16> results{};
    while (const auto task = tasks.next()) {
      const Span own = nth_run(all, per_task, *task);
      for (int64 k = own.begin; k < own.end; ++k) {
        const int64 segment = k / bands;
        const Block block{nth_run(job.all_series(), band, k % bands), job.segments[segment]};
        const int64 rows = size_of(block.rows);
        if (rows > longest_copied) continue;
        int64 at = 0;
        for_each_key(source, block, [&, size = block.size()](uint64 key) {
          keys[at] = key;
          at += at + rows < size ? rows : rows - size + 1;
        });
        for (int64 s = 0; s < size_of(block.series); ++s) {
          results[s] = short_quantile(job, &keys[s * rows], rows);
        }
        Sink(job).write({block.series, {segment, segment + 1}}, results.data(), band);
      }
    }
  });
}

}  // namespace

void reduce_quantile(const Job& job) {
  const Source source(job, job.x);
  reduce_short_segments(job, source);
  if (job.segments.longest() <= longest_copied) return;
  for (int64 segment = 0; segment < job.segments.count(); ++segment) {
    const Span rows = job.segments[segment];
    for (int64 series = 0; series < job.series && size_of(rows) > longest_copied; ++series) {
      const Span one{series, series + 1};
      const double result = long_quantile(job, size_of(rows), census_of(source, {one, rows}));
      Sink(job).write({one, {segment, segment + 1}}, &result, 1);
    }
  }
}

}  // namespace gust::cpu
