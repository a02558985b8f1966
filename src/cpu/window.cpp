#include "core/parallel.h"
#include "cpu/cpu.h"
#include "cpu/lanes.h"
#include "cpu/summaries.h"
#include "cpu/sweeper.h"
#include "cpu/visiting.h"

namespace gust::cpu {
namespace {

// How fixed windows are cut up. The suffixes of one block must stay in the cache, so a window
// wider than that takes its middle from a pyramid.
struct Tiling {
  Tiling(const Job& job, const Windows& windows) : shape(windows.shape()) {
    const bool weighted = windows.weights != nullptr;
    const int64 rows = job.all_rows().end;
    wide = !weighted && shape.width > 2048;
    block = wide ? 2048 - LANES : weighted ? 1 : shape.width;
    band = goes_abreast(job) ? clamped(4096 / shape.width / LANES, 1, 32) * LANES : 1;
    const int64 usual = goes_abreast(job) ? 4096 / band : 256;
    tile = wide ? block : greater(usual / block, 1) * block;

    together = goes_abreast(job) ? 1 : LANES;
    int64 wanted = (1 << 14) / band / together / (weighted ? 1 + shape.width / 64 : 1);
    if (job.x.map != nullptr)
      wanted = lesser(wanted, greater(rows_in_cache(job), 64 + 4 * shape.width));
    stretch = lesser(round_up(greater(wanted, 16), block), divide_up(rows, together));
    // Stretches a power of two apart would compete for the same sets of the cache.
    if (!goes_abreast(job) && stretch % 256 == 0) stretch -= LANES;
  }

  WindowShape shape;
  bool wide;
  int64 block, tile;     // rows
  int64 band, together;  // the series and the stretches in a task
  int64 stretch;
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

  void slide(const Lanes& lanes) {
    for (int64 k = 0; k * tiling_.tile < lanes.longest(); ++k) {
      const Span offsets = nth_run({0, lanes.longest()}, tiling_.tile, k);
      compute(lanes, shifted(offsets, -tiling_.shape.back));
      store(instructions_, Sink(job_), lanes, offsets, results_.data());
    }
    for (const Span rows : lanes.rows) mend_edges({lanes.series, rows});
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
      loops_.slide(job_, tail, middles_.from(0), head, block, suffixes_.data(), results_.data());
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

int64 threads_at(const Job& job, const Windows& windows, int64 cost) {
  if (windows.weights != nullptr) cost *= lesser(1 + windows.shape().width / 4, 1 << 14);
  return threads_for(job.size() * cost);
}

// Neighbouring series share cache lines, so their tasks come one after another.
void slide(const Job& job, const InstructionSet& instructions, const Windows& windows) {
  const Tiling tiling(job, windows);
  const Forest forest(job, instructions, tiling.wide ? tiling.shape.width : 0);
  const Span stretches{0, divide_up(job.all_rows().end, tiling.stretch)};
  const VisitingOrder order(job, stretches.end, [&](int64 k) { return k * tiling.stretch; });
  const int64 bands = divide_up(job.series, tiling.band);

  in_parallel(
      bands * divide_up(stretches.end, tiling.together), threads_at(job, windows, 2),
      [&](Tasks& tasks) {
        Slider slider(job, instructions, windows, tiling, forest);
        while (const auto task = tasks.next()) {
          Lanes lanes{nth_run(job.all_series(), tiling.band, *task % bands), goes_abreast(job)};
          const Span own = nth_run(stretches, tiling.together, *task / bands);
          for (int64 lane = 0; lane < size_of(own); ++lane) {
            lanes.rows[lane] = nth_run(job.all_rows(), tiling.stretch, order[own.begin + lane]);
            lanes.origins[lane] = lanes.rows[lane].begin;
          }
          slider.slide(lanes);
        }
      });
}

void sweep(const Job& job, const InstructionSet& instructions, const Windows& windows) {
  const Forest forest(job, instructions, windows.weights != nullptr ? 0 : windows.longest(job));
  const int64 rows = job.x.map != nullptr ? 1 << 11 : 1 << 13;
  const int64 runs = divide_up(job.all_rows().end, rows);
  const VisitingOrder order(job, runs, [=](int64 k) { return k * rows; });
  const int64 bands = divide_up(job.series, LANES);

  in_parallel(bands * runs, threads_at(job, windows, 8), [&](Tasks& tasks) {
    Sweeper sweeper(job, loops_for(job, instructions), windows, forest);
    while (const auto task = tasks.next()) {
      sweeper.sweep({nth_run(job.all_series(), LANES, *task % bands),
                     nth_run(job.all_rows(), rows, order[*task / bands])});
    }
  });
}

}  // namespace

void move(const Job& job, const Windows& windows) {
  (windows.slides(job) ? slide : sweep)(job, instruction_set(), windows);
}

}  // namespace gust::cpu
