#pragma once

// What reductions and scans share: cutting a job into tasks, and summarising its pieces.

#include <functional>

#include "cpu/lanes.h"
#include "cpu/summaries.h"
#include "cpu/visiting.h"

namespace gust::cpu {

// The same job with its short segments as series, where that fills the lanes better.
Job across_short_segments(const Job& job);

// A task is some pieces of a band of series.
struct Plan {
  Plan(const Job& job, int64 longest_piece);

  Span band_of(int64 task) const { return nth_run(series, band, task % bands); }
  Span pieces_of(int64 task) const {
    return nth_run({0, pieces.rows.count()}, pieces_per_task, order[task / bands]);
  }

  Span series;
  int64 band, bands;
  Pieces pieces;
  int64 pieces_per_task, runs, tasks, threads;
  VisitingOrder order;
};

// How many rows of `lanes` to take between settlings: few enough to stay in the cache.
inline int64 rows_per_tile(int64 lanes) { return clamped(8192 / lanes, 8, 256); }

// Calls take(piece, band, its summaries) for every piece, on several threads.
void fold_pieces(const Job& job, const InstructionSet& instructions, const Plan& plan,
                 const std::function<void(int64, Span, LaneSummaries)>& take);

// A summary of every piece of every series, at lane piece * series + s.
Summaries summarise_pieces(const Job& job, const InstructionSet& instructions, const Plan& plan);

// Replaces each piece's summary by that of the pieces before it in its segment, and calls
// take(segment, band, its summaries) with the totals.
void carry(const Loops& loops, const Plan& plan, const Summaries& pieces, bool reverse,
           const std::function<void(int64, Span, LaneSummaries)>& take);

}  // namespace gust::cpu
