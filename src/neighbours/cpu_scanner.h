#pragma once

// Scans one cell for some queries: scores its points in single precision, and measures exactly
// those that the scores cannot rule out.

#include "neighbours/cpu_cover.h"

namespace gust::neighbours {

class Scanner {
 public:
  Scanner(const CpuCover& cover, const Loops& loops, const Lookup& lookup);

  void admit(Point query, double to_cell, Shortlist& list) {
    visitors_.push_back({query, to_cell, &list, {}});
  }

  // For the queries admitted since the last scan.
  void scan(int64 cell);

 private:
  struct Visitor {
    Point at;
    double to_cell;
    Shortlist* list;
    Sight sight;
  };

  void prepare(int64 cell);
  void scan_piece(Span piece);
  // `scores` begin at the place `origin`, and `some` counts from there.
  void collect(const Visitor& visitor, const float* scores, int64 origin, Span some);
  void narrow(const Visitor& visitor, const float* scores, Span some);

  const CpuCover& cover_;
  const Space& space_;
  const Loops& loops_;
  const Lookup& lookup_;
  const int64 piece_size_;
  int64 work_ = 0;
  std::vector<Visitor> visitors_;
  std::vector<Span> spans_;  // the places that each squad must score
  Scratch<float> sketches_, scores_{SQUAD * PIECE};
  uint32 marks_[PIECE / BLOCK]{};
};

}  // namespace gust::neighbours
