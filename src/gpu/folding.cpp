// Reductions and scans: pieces are folded, their summaries carried along each segment, and for a
// scan the pieces are read again.

#include "gpu/crew.h"
#include "gpu/gpu.h"
#include "gpu/sources.h"

namespace gust::gpu {
namespace {

constexpr int64 rows_per_thread = 128;
constexpr int64 no_direction = 0;

Teams folding_teams(const Run& run, const Parts& parts) {
  return {run, run.device.threads(), parts.typical(), rows_per_thread / 2};
}

class Folding {
 public:
  Folding(const Run& run, int64 piece_size)
      : pieces(run.job.segments, piece_size),
        piece_starts(run.upload_starts(pieces.rows)),
        shelf{0, pieces.rows.count()},
        run_(run) {}

  void for_each_band(const std::function<void(Span)>& visit) const {
    run_.for_each_band(pieces.rows.longest(), run_.slab_size(), visit);
  }

  // Calls visit(pieces, their rows) for a slab's worth at a time.
  void for_each_slab(Span band, const std::function<void(Span, Span)>& visit) const {
    const int64 most_rows = greater(run_.slab_size() / size_of(band), pieces.rows.longest());
    for (int64 first = 0; first < shelf.end;) {
      const int64 limit = pieces.rows[first].begin + most_rows;
      const Span some{first,
                      limit < run_.job.all_rows().end ? pieces.rows.holding(limit) : shelf.end};
      visit(some, pieces.rows.covering(some));
      first = some.end;
    }
  }

  // With no summaries to fill, the pieces are segments and get their results.
  void fold(Span band, const Buffer& summaries) const {
    for_each_slab(band, [&](Span some, Span rows) {
      const Slab slab(run_, band, rows, pieces.split ? Span{0, 0} : some);
      const Teams teams = folding_teams(run_, pieces.rows);
      slab.launch(teams.program(slab, sources::fold), "fold", teams.groups(slab, some),
                  {teams.crew(pieces.rows.partition(), some), piece_starts, shelf, summaries});
      slab.finish();
    });
  }

  // The pieces' summaries after carrying, or for a reduction nothing of use.
  Buffer fold_and_carry(Span band, int64 direction) const {
    Buffer summaries =
        run_.device.allocate(size_of(band) * shelf.end * run_.job.statistic->summary_bytes);
    fold(band, summaries);
    carry(run_, band, pieces.of_segments, summaries, direction);
    return summaries;
  }

  static void carry(const Run& run, Span band, const Parts& segments, const Buffer& summaries,
                    int64 direction) {
    const Span all{0, segments.count()};
    const Slab slab(run, band, {0, 0}, direction == no_direction ? all : Span{0, 0});
    const Teams teams(run, run.device.threads(), segments.longest(), 8);
    slab.launch(teams.program(slab, sources::fold), "carry", teams.groups(slab, all),
                {teams.crew(segments.partition(), all), run.upload_starts(segments), segments.all(),
                 summaries, direction});
    slab.finish();
  }

  const Pieces pieces;
  const Buffer piece_starts;
  const Shelf shelf;

 private:
  const Run& run_;
};

bool is_whole_array(const Job& job) {
  return job.x.array.buffer != nullptr && !job.y.exists() && job.series == 1 &&
         job.segments.count() == 1 && job.x.is_regular() && job.size() == job.x.array.length;
}

}  // namespace

void reduce(Device& device, const Job& job) {
  Run run(device, job);
  if (const auto summary = is_whole_array(job) ? device.summarise_all(job) : std::nullopt) {
    run.short_tally = false;
    return Folding::carry(run, {0, 1}, Parts(1, 1, 1), *summary, no_direction);
  }
  const Folding folding(run, folding_teams(run, job.segments).size() * rows_per_thread);
  folding.for_each_band([&](Span band) {
    if (folding.pieces.split) {
      folding.fold_and_carry(band, no_direction);
    } else {
      folding.fold(band, Buffer());
    }
  });
}

void scan(Device& device, const Job& job, Direction direction) {
  const Run run(device, job);
  const int64 threads = lesser(device.threads(), job.statistic->summary_bytes > 48 ? 128 : 256);
  const int64 chunk = run.chunk_for(threads, 1, 15);
  const Teams teams(run, threads, job.segments.typical(), chunk);

  // One pass does, if even segments are short enough for any slab and many enough to fill a device.
  const int64 longest = job.segments.longest();
  const bool one_pass = job.segments.starts() == nullptr && longest <= 1 << 17 &&
                        job.series * job.segments.count() * teams.size() >= 1 << 16;
  const int64 steps = clamped(divide_up(2 * job.segments.typical(), teams.size() * chunk), 1, 8);
  const Folding folding(run, one_pass ? longest : teams.size() * chunk * steps);

  const int64 sign = direction.reverse ? -1 : 1;
  folding.for_each_band([&](Span band) {
    const Buffer carried = folding.pieces.split ? folding.fold_and_carry(band, sign) : Buffer();
    folding.for_each_slab(band, [&](Span pieces, Span rows) {
      const Slab slab(run, band, rows, rows);
      const Crew crew = teams.crew(folding.pieces.rows.partition(), pieces);
      slab.launch(teams.program(slab, sources::scan)
                      .define("CHUNK", chunk)
                      .define("DIRECTION", sign)
                      .define("EXCLUSIVE", direction.exclusive ? 1 : 0),
                  "scan", teams.groups(slab, pieces),
                  {crew, folding.piece_starts, folding.shelf, carried});
      slab.finish();
    });
  });
}

}  // namespace gust::gpu
