#include "cpu/folding.h"

#include "core/parallel.h"

namespace gust::cpu {
namespace {

int64 task_size(const Job& job) { return job.x.map != nullptr ? 1 << 11 : 1 << 16; }

int64 band_for(int64 series) {
  return series < LANES ? series
                        : round_up(divide_up(series, divide_up(series, WIDEST_TILE)), LANES);
}

// Pieces are cut only if whole segments would give too few tasks to share out, or would each
// cross all of the input.
int64 piece_size(const Job& job, int64 bands, int64 longest_piece) {
  if (job.x.map != nullptr && !goes_abreast(job) && rows_in_cache(job) >= 128) return 256;
  const int64 longest = greater(job.segments.longest(), 1);
  const int64 tasks = bands * job.all_rows().end / longest / (goes_abreast(job) ? 1 : LANES);
  return tasks >= 64 ? longest : longest_piece;
}

// Summarises blocks on one thread. A few series fill the lanes by taking LANES rows at a time.
class Folder {
 public:
  Folder(const Job& job, const InstructionSet& instructions, int64 band)
      : job_(job),
        loops_(loops_for(job, instructions)),
        loader_(job, instructions),
        x_(job, job.x),
        y_(job, job.y),
        summaries_(loops_, band < LANES ? band * LANES : band) {
    for (int64 lane = 0; lane < band * LANES && band < LANES; ++lane) depths_[lane] = lane / band;
  }

  LaneSummaries fold(Block block) {
    const int64 width = size_of(block.series);
    const bool deep = !goes_abreast(job_) && size_of(block.rows) >= 8 * LANES &&
                      job_.statistic->input != X_IN_ORDER;
    loops_.clear(summaries_.from(0), deep ? width * LANES : round_up(width, LANES));
    if (goes_abreast(job_)) {
      fold_abreast(block);
      return summaries_.from(0);
    }
    if (deep) {
      block.rows.begin = fold_packed(block, LANES);
      for (int64 half = width * LANES / 2; half >= width; half /= 2) {
        loops_.join(summaries_.from(0), summaries_.from(half), half);
      }
    }
    fold_packed(block, 1);
    return summaries_.from(0);
  }

 private:
  void fold_abreast(Block block) {
    const Lanes lanes{block.series, true};
    const int64 step = rows_per_tile(lanes.count());
    for (int64 k = 0; k * step < size_of(block.rows); ++k) {
      if (k % 256 == 255) check_interrupt();
      loops_.fold(job_, summaries_.from(0), loader_.load(lanes, nth_run(block.rows, step, k)));
    }
  }

  // Takes `depth` rows at a time while there are that many, and returns the first one left.
  int64 fold_packed(Block block, int64 depth) {
    const int64 width = size_of(block.series);
    const int64 pitch = width * depth;
    const int64 lanes = round_up(pitch, LANES);
    const Span taken{block.rows.begin, block.rows.end - size_of(block.rows) % depth};
    const int64 step = rows_per_tile(2 * lanes) * depth;
    for (int64 k = 0; k * step < size_of(taken); ++k) {
      if (k % 256 == 255) check_interrupt();
      const Block run{block.series, nth_run(taken, step, k)};
      const auto panel_of = [&](const Source& source, Scratch<double>& room) {
        return Panel{source.packed(run, room.room_for(step * width + LANES), lanes - pitch), pitch};
      };
      const Panel x = panel_of(x_, x_room_);
      const Panel y = y_.exists() ? panel_of(y_, y_room_) : x;
      loops_.fold(job_, summaries_.from(0),
                  {x, y, lanes, size_of(run.rows) / depth, depths_.data(), run.rows.begin, depth});
    }
    return taken.end;
  }

  const Job& job_;
  const Loops& loops_;
  Loader loader_;
  Source x_, y_;
  Scratch<double> x_room_, y_room_;
  std::array<int64, LANES * LANES> depths_{};  // how far down each lane starts
  Summaries summaries_;
};

}  // namespace

Job across_short_segments(const Job& job) {
  const int64 period = job.segments.partition().period;
  const int64 repeats = job.segments.repeats();
  const bool regular = job.x.is_regular() && job.result.is_regular() &&
                       (!job.y.exists() || job.y.is_regular()) && job.segments.starts() == nullptr;
  if (!regular || job.series > 1 || period > 48 || repeats < LANES) return job;

  Job turned = job;
  turned.series = repeats;
  turned.segments = Parts(period, period, 1);
  for (Operand* operand : {&turned.x, &turned.y, &turned.result}) {
    Layout& layout = operand->layout;
    layout.kept = layout.extent[0] /= repeats;
    layout.series_stride = layout.kept * layout.stride[0];
  }
  return turned;
}

Plan::Plan(const Job& job, int64 longest_piece)
    : series(job.all_series()),
      band(band_for(job.series)),
      bands(divide_up(job.series, band)),
      pieces(job.segments, piece_size(job, bands, longest_piece)),
      pieces_per_task(round_up(divide_up(task_size(job), band * greater(pieces.rows.typical(), 4)),
                               goes_abreast(job) ? 1 : LANES)),
      runs(divide_up(pieces.rows.count(), pieces_per_task)),
      tasks(bands * runs),
      threads(threads_for(job.size() * (job.x.map != nullptr ? 4 : 1))),
      order(job, runs, [&](int64 k) { return pieces.rows[k * pieces_per_task].begin; }) {}

void fold_pieces(const Job& job, const InstructionSet& instructions, const Plan& plan,
                 const std::function<void(int64, Span, LaneSummaries)>& take) {
  in_parallel(plan.tasks, plan.threads, [&](Tasks& tasks) {
    Folder folder(job, instructions, plan.band);
    while (const auto task = tasks.next()) {
      const Span band = plan.band_of(*task);
      const Span pieces = plan.pieces_of(*task);
      for (int64 piece = pieces.begin; piece < pieces.end; ++piece) {
        take(piece, band, folder.fold({band, plan.pieces.rows[piece]}));
      }
    }
  });
}

Summaries summarise_pieces(const Job& job, const InstructionSet& instructions, const Plan& plan) {
  const Loops& loops = loops_for(job, instructions);
  Summaries all(loops, plan.pieces.rows.count() * job.series);
  fold_pieces(job, instructions, plan, [&](int64 piece, Span band, LaneSummaries summaries) {
    copy(loops, summaries, all.from(piece * job.series + band.begin), size_of(band));
  });
  return all;
}

void carry(const Loops& loops, const Plan& plan, const Summaries& pieces, bool reverse,
           const std::function<void(int64, Span, LaneSummaries)>& take) {
  const Parts& segments = plan.pieces.of_segments;
  const int64 threads = threads_for(30 * segments.all().end * divide_up(plan.series.end, LANES));
  for_each_run({0, segments.count() * plan.bands}, 1 + 1024 / segments.typical(), threads,
               [&](Span run) {
                 const Summaries total(loops, plan.band);
                 const Summaries next(loops, plan.band);
                 for (int64 task = run.begin; task < run.end; ++task) {
                   const Span band = plan.band_of(task);
                   const Span segment = segments[task / plan.bands];
                   const int64 lanes = size_of(band);
                   loops.clear(total.from(0), lanes);
                   for (int64 k = 0; k < size_of(segment); ++k) {
                     const int64 piece = reverse ? segment.end - 1 - k : segment.begin + k;
                     const LaneSummaries stored = pieces.from(piece * plan.series.end + band.begin);
                     copy(loops, stored, next.from(0), lanes);
                     copy(loops, total.from(0), stored, lanes);
                     loops.join(total.from(0), next.from(0), lanes);
                   }
                   take(task / plan.bands, band, total.from(0));
                 }
               });
}

}  // namespace gust::cpu
