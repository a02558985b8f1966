#include "core/parallel.h"
#include "cpu/cpu.h"
#include "cpu/lanes.h"
#include "cpu/summaries.h"
#include "cpu/sweeper.h"

namespace gust::cpu {
namespace {

// How fixed windows are cut up. The suffixes of one block must stay in the cache, so a window
// wider than that takes its middle from a pyramid.
struct Tiling {
  Tiling(const Job& job, const Windows& windows) : shape(windows.shape()) {
    const bool weighted = windows.weights != nullptr;
    const int64 rows = job.all_rows().end;
    wide = !weighted && shape.width > 2048;
    block = wide ? 1024 : weighted ? 1 : shape.width;
    band = goes_abreast(job) ? clamped(4096 / shape.width / LANES, 1, 32) * LANES : 1;
    const int64 usual = goes_abreast(job) ? 4096 / band : 256;
    tile = wide ? block : greater(usual / block, 1) * block;

    const int64 stretches = goes_abreast(job) ? 1 : LANES;
    const int64 light_task = (1 << 16) / band / stretches / (weighted ? 1 + shape.width / 64 : 1);
    stretch = lesser(round_up(greater(light_task, 1), tile), divide_up(rows, stretches));
    // Stretches a power of two apart would compete for the same sets of the cache.
    if (!goes_abreast(job) && stretch % 256 == 0) stretch -= LANES;
    task_rows = stretch * stretches;
  }

  WindowShape shape;
  bool wide;
  int64 block, band, tile, stretch, task_rows;
};

// Computes fixed windows on one thread, as if all rows were one segment.
class Slider {
 public:
  Slider(const Job& job, const InstructionSet& instructions, const Windows& windows,
         const Tiling& tiling, const Forest& forest)
      : job_(job),
        instructions_(instructions),
        loops_(loops_for(job, instructions)),
        windows_(windows),
        tiling_(tiling),
        tails_(job, instructions),
        heads_(job, instructions),
        sweeper_(job, loops_, windows, forest),
        middles_(loops_, tiling.band),
        suffixes_(tiling.block * loops_.words * LANES),
        results_(lesser(tiling.tile, tiling.stretch) * round_up(tiling.band, LANES)) {}

  void slide(Block task) {
    Lanes lanes{task.series, goes_abreast(job_)};
    for (int64 lane = 0; lane < LANES; ++lane) {
      lanes.rows[lane] = nth_run(task.rows, tiling_.stretch, lane);
      lanes.origins[lane] = lanes.rows[lane].begin;
    }
    for (int64 k = 0; k * tiling_.tile < lanes.longest(); ++k) {
      const Span offsets = nth_run({0, lanes.longest()}, tiling_.tile, k);
      compute(lanes, shifted(offsets, -tiling_.shape.back));
      store(instructions_, Sink(job_), lanes, offsets, results_.data());
    }
    mend_edges(task);
  }

 private:
  // The windows that start at these offsets.
  void compute(const Lanes& lanes, Span starts) {
    const int64 width = tiling_.shape.width;
    const int64 block = tiling_.block;
    Tile tail{};
    Tile head{};
    if (tiling_.wide) {
      tail = tails_.load(lanes, {starts.begin, starts.begin + block});
      head = heads_.load(lanes, shifted(starts, width));
      find_middles(lanes, {starts.begin + block, starts.begin + width});
    } else {
      tail = tails_.load(lanes, {starts.begin, starts.end + width});
      head = tail.from_row(width);
    }
    if (windows_.weights != nullptr) {
      tail.rows = size_of(starts);
      loops_.convolve(job_, tail, windows_.weights, width, results_.data());
      check_interrupt();
    } else {
      loops_.slide(job_, tail, middles_.from(0), head, block, width, suffixes_.data(),
                   results_.data());
    }
  }

  void find_middles(const Lanes& lanes, Span offsets) {
    for (int64 lane = 0; lane < (lanes.abreast ? size_of(lanes.series) : LANES); ++lane) {
      sweeper_.summarise(lanes.series.begin + (lanes.abreast ? lane : 0),
                         shifted(offsets, lanes.origins[lanes.abreast ? 0 : lane]),
                         suffixes_.data());
      copy(loops_, {suffixes_.data(), 1}, middles_.from(lane), 1);
    }
  }

  void mend_edges(Block task) {
    const auto mend = [&](Span rows) {
      if (size_of(rows) == 0) return;
      if (windows_.partial) return sweeper_.sweep({task.series, rows});
      Sink(job_).write_na({task.series, rows});
    };
    job_.segments.for_each_in(task.rows, [&](Span segment, Span rows) {
      const Span complete = within(complete_rows(tiling_.shape, segment), rows);
      mend({rows.begin, complete.begin});
      mend({complete.end, rows.end});
    });
  }

  const Job& job_;
  const InstructionSet& instructions_;
  const Loops& loops_;
  const Windows& windows_;
  const Tiling& tiling_;
  Loader tails_, heads_;
  Sweeper sweeper_;
  Summaries middles_;
  Scratch<Word> suffixes_;
  Scratch<double> results_;
};

// Calls worker(next), where next() gives blocks until there are none. Neighbouring series share
// cache lines, so they come one after another.
template <typename Worker>
void for_blocks(const Job& job, int64 band, int64 rows, int64 cost, const Worker& worker) {
  const int64 bands = divide_up(job.series, band);
  const int64 threads = threads_for(job.size() * lesser(cost, 1 << 16));
  in_parallel(bands * divide_up(job.all_rows().end, rows), threads, [&](Tasks& tasks) {
    worker([&]() -> std::optional<Block> {
      const auto task = tasks.next();
      if (!task) return std::nullopt;
      return Block{nth_run(job.all_series(), band, *task % bands),
                   nth_run(job.all_rows(), rows, *task / bands)};
    });
  });
}

}  // namespace

void move(const Job& job, const Windows& windows) {
  const InstructionSet& instructions = instruction_set();
  const bool weighted = windows.weights != nullptr;
  const int64 cost = weighted ? 1 + windows.shape().width / 2 : 2;

  if (windows.slides(job)) {
    const Tiling tiling(job, windows);
    const Forest forest(job, instructions, tiling.wide ? tiling.shape.width : 0);
    for_blocks(job, tiling.band, tiling.task_rows, cost, [&](auto next) {
      Slider slider(job, instructions, windows, tiling, forest);
      while (const auto block = next()) slider.slide(*block);
    });
  } else {
    const Forest forest(job, instructions, weighted ? 0 : windows.longest(job));
    for_blocks(job, LANES, 1 << 13, 4 * cost, [&](auto next) {
      Sweeper sweeper(job, loops_for(job, instructions), windows, forest);
      while (const auto block = next()) sweeper.sweep(*block);
    });
  }
}

}  // namespace gust::cpu
