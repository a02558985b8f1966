// Moving quantiles. A batch ranks the values that it reaches, and then all its windows descend a
// wavelet matrix over those ranks together, so that only one level exists at a time.

#include <utility>

#include "core/access.h"
#include "core/parallel.h"
#include "core/selection.h"
#include "cpu/cpu.h"
#include "cpu/sort.h"

namespace gust::cpu {
namespace {

class Ranker {
 public:
  Ranker(const Job& job, const Windows& windows)
      : job_(job), windows_(windows), source_(job, job.x) {}

  void compute(Span band, Batch batch) {
    const int64 rows = size_of(batch.rows);
    Span* found = found_.room_for(rows);
    for_each_run(batch.rows, 1 << 20, 1, [&](Span run) {
      windows_.find(job_, run, found + (run.begin - batch.rows.begin));
    });
    results_.room_for(rows);
    for (int64 series = band.begin; series < band.end; ++series) {
      const Span one{series, series + 1};
      rank({one, batch.reach});
      const int64 searches = pose(batch);
      descend_all(size_of(batch.reach), searches);
      answer(rows);
      Sink(job_).write({one, batch.rows}, results_.data(), 1);
    }
  }

 private:
  struct Missing {
    uint32 all, na;
  };

  void rank(Block block) {
    const int64 count = block.size();
    values_ = source_.packed(block, room_.room_for(count));
    uint64* keys = keys_.room_for(count);
    Missing* missing = missing_.room_for(count + 1);
    Missing before = missing[0] = {0, 0};
    for (int64 i = 0; i < count; ++i) {
      keys[i] = key_of(values_[i]);
      before.all += keys[i] >= nan_key() ? 1 : 0;
      before.na += keys[i] == na_key() ? 1 : 0;
      missing[i + 1] = before;
    }
    order_ = sorter_.order(keys, count);
    uint32* ranks = ranks_.room_for(count + 1);
    for_each_index(count, [&](int64 i) { ranks[order_[i]] = i; });
  }

  // Settles the windows that need no search. The others get a fraction and one search, or two.
  int64 pose(Batch batch) {
    const Rules rules = rules_of(job_.policy.min_obs, job_.policy.na_rm);
    Search* searches = searches_.room_for(2 * size_of(batch.rows));
    int64 count = 0;
    for (int64 i = 0; i < size_of(batch.rows); ++i) {
      if (i % (1 << 20) == 0) check_interrupt();
      results_[i] = real_na();
      if (!is_window(found_[i])) continue;
      const Span window = shifted(within(found_[i], batch.reach), -batch.reach.begin);
      const Missing before = missing_[window.begin];
      const Missing through = missing_[window.end];
      const tally seen =
          tally_for(size_of(window), through.all - before.all, through.na - before.na);
      if (!needs_values(seen, rules)) {
        results_[i] = without_values(seen, rules);
        continue;
      }
      const Quantile wanted = quantile_of(count_in(seen), {job_.parameter, 0});
      results_[i] = wanted.fraction;
      searches[count] =
          searches[count + 1] = {static_cast<uint32>(window.begin), static_cast<uint32>(window.end),
                                 static_cast<uint32>(wanted.rank)};
      ++searches[count + 1].k;
      count += wanted.fraction > 0 ? 2 : 1;
    }
    return count;
  }

  void descend_all(int64 count, int64 searches) {
    uint32* zeros = zeros_.room_for(count + 1);
    moved_.room_for(count + 1);
    for (int bit = bits_for(count) - 1; bit >= 0; --bit, std::swap(ranks_, moved_)) {
      if (count > 1 << 16) check_interrupt();
      const uint32* ranks = ranks_.data();
      uint32* moved = moved_.data();
      const auto all_zeros = static_cast<uint32>(clear_bits_below(count, bit));
      uint32 before = 0;
      for (uint32 i = 0; i < count; ++i) {
        const uint32 set = ranks[i] >> bit & 1;
        zeros[i] = before;
        moved[moved_to(i, before, all_zeros, set)] = ranks[i];
        before += 1 - set;
      }
      zeros[count] = before;
      Search* search = searches_.data();
      for_each_index(searches, [=](int64 i) { search[i] = descend(search[i], zeros, all_zeros); });
    }
  }

  void answer(int64 rows) {
    const Search* search = searches_.data();
    const auto next_value = [&] { return values_[order_[ranks_[search++->begin]]]; };
    for_each_index(rows, [&](int64 i) {
      const double fraction = results_[i];
      if (is_nan(fraction)) return;
      const double low = next_value();
      results_[i] = fraction > 0 ? interpolated(low, next_value(), fraction) : low;
    });
  }

  const Job& job_;
  const Windows& windows_;
  Source source_;
  Sorter sorter_;
  const double* values_ = nullptr;
  const uint32* order_ = nullptr;
  Scratch<Span> found_;
  Scratch<double> room_, results_;
  Scratch<uint64> keys_;
  Scratch<Missing> missing_;
  Scratch<uint32> ranks_, moved_, zeros_;
  Scratch<Search> searches_;
};

}  // namespace

void move_quantile(const Job& job, const Windows& windows) {
  const std::vector<Batch> batches = quantile_batches(job, windows, 2048);
  const int64 band = clamped((1 << 14) / size_of(batches[0].rows), 1, 64);
  const int64 bands = divide_up(job.series, band);
  const auto count = static_cast<int64>(batches.size());
  in_parallel(bands * count, threads_for(30 * job.size()), [&](Tasks& tasks) {
    Ranker ranker(job, windows);
    while (const auto task = tasks.next()) {
      ranker.compute(nth_run(job.all_series(), band, *task % bands), batches[*task / bands]);
    }
  });
}

}  // namespace gust::cpu
