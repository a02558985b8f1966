#include <optional>

#include "core/parallel.h"
#include "cpu/cpu.h"
#include "cpu/folding.h"

namespace gust::cpu {
namespace {

// The same rows, last first.
Tile backwards(Tile tile) {
  const int64 rows = tile.rows;
  tile = tile.from_row(rows - 1);
  tile.x.pitch *= -1;
  tile.y.pitch *= -1;
  tile.rows = rows;
  tile.row_step = -1;
  return tile;
}

// Scans pieces on one thread, each from the summary of what precedes it.
class Scanner {
 public:
  Scanner(const Job& job, const InstructionSet& instructions, const Plan& plan, Direction direction,
          const std::optional<Summaries>& carried)
      : job_(job),
        instructions_(instructions),
        loops_(loops_for(job, instructions)),
        plan_(plan),
        direction_(direction),
        carried_(carried),
        loader_(job, instructions),
        summaries_(loops_, plan.band) {}

  // One piece of series that are abreast, or a piece for each lane of one series.
  void scan(Span series, Span pieces) {
    Lanes lanes{series, goes_abreast(job_)};
    loops_.clear(summaries_.from(0), lanes.count());
    for (int64 lane = 0; lane < size_of(pieces); ++lane) {
      const Span rows = lanes.rows[lane] = plan_.pieces.rows[pieces.begin + lane];
      lanes.origins[lane] = direction_.reverse ? rows.end : rows.begin;
      if (!carried_) continue;
      copy(loops_, carried_->from((pieces.begin + lane) * job_.series + series.begin),
           summaries_.from(lane), size_of(series));
    }

    const int64 pitch = lanes.count();
    const int64 step = rows_per_tile(2 * pitch);
    const Span all{0, lanes.longest()};
    double* results = results_.room_for(step * pitch);
    for (int64 k = 0; k * step < all.end; ++k) {
      if (k % 256 == 255) check_interrupt();
      Span offsets = nth_run(all, step, k);
      if (direction_.reverse) {
        offsets = {-offsets.end, -offsets.begin};
        const Tile tile = backwards(loader_.load(lanes, offsets));
        loops_.scan(job_, summaries_.from(0), tile, direction_.exclusive,
                    results + (tile.rows - 1) * pitch, -pitch);
      } else {
        loops_.scan(job_, summaries_.from(0), loader_.load(lanes, offsets), direction_.exclusive,
                    results, pitch);
      }
      store(instructions_, Sink(job_), lanes, offsets, results);
    }
  }

 private:
  const Job& job_;
  const InstructionSet& instructions_;
  const Loops& loops_;
  const Plan& plan_;
  Direction direction_;
  const std::optional<Summaries>& carried_;
  Loader loader_;
  Summaries summaries_;
  Scratch<double> results_;
};

// Stretches a power of two apart would compete for the same sets of the cache.
int64 longest_piece(const Job& job) {
  if (goes_abreast(job)) return greater(256, (1 << 15) / job.series);
  return clamped(round_up(divide_up(job.all_rows().end, LANES), LANES), 256, 8192 + 64 + LANES);
}

}  // namespace

void scan(const Job& given, Direction direction) {
  const Job job = across_short_segments(given);
  const InstructionSet& instructions = instruction_set();
  const Plan plan(job, longest_piece(job));

  std::optional<Summaries> carried;
  if (plan.pieces.split) {
    carried = summarise_pieces(job, instructions, plan);
    carry(loops_for(job, instructions), plan, *carried, direction.reverse,
          [](int64, Span, LaneSummaries) {});
  }

  in_parallel(plan.tasks, threads_for(2 * job.size()), [&](Tasks& tasks) {
    Scanner scanner(job, instructions, plan, direction, carried);
    while (const auto task = tasks.next()) {
      const Span band = plan.band_of(*task);
      const Span pieces = plan.pieces_of(*task);
      const int64 together = goes_abreast(job) ? 1 : LANES;
      const int64 width = goes_abreast(job) ? size_of(band) : 1;
      for (int64 k = 0; k * together < size_of(pieces); ++k) {
        for (int64 series = band.begin; series < band.end; series += width) {
          scanner.scan({series, series + width}, nth_run(pieces, together, k));
        }
      }
    }
  });
}

}  // namespace gust::cpu
