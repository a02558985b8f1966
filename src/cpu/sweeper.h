#pragma once

#include "core/windows.h"
#include "cpu/forest.h"

namespace gust::cpu {

// Computes windows of any shape on one thread, a row at a time.
class Sweeper {
 public:
  Sweeper(const Job& job, const Loops& loops, const Windows& windows, const Forest& forest)
      : job_(job),
        loops_(loops),
        windows_(windows),
        forest_(forest),
        x_(job, job.x),
        y_(job, job.y),
        in_place_(x_.is_contiguous() && (!y_.exists() || y_.is_contiguous())) {}

  void sweep(Block block);
  void summarise(int64 series, Span rows, Word* summary);

 private:
  Series series_near(int64 series, Span rows);
  void weigh(const Series& series, Span rows, const Span* windows, double* results) const;

  const Job& job_;
  const Loops& loops_;
  const Windows& windows_;
  const Forest& forest_;
  Source x_, y_;
  bool in_place_;
  Scratch<Span> found_;
  Scratch<double> x_room_, y_room_, results_;
};

}  // namespace gust::cpu
