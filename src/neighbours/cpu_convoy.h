#pragma once

// Queries travel through a cover in convoys, so that a cell is read from memory once for all those
// that need it. Where nothing can be pruned, that is tiled brute force.

#include "neighbours/cpu_scanner.h"

namespace gust::neighbours {

constexpr int64 CONVOY = 4 * PANEL;

struct Traveller {
  int64 query, home;
  Point at;
};

// One thread's room for one convoy after another.
class Convoy {
 public:
  Convoy(const CpuCover& cover, const Loops& loops, const Lookup& lookup);

  // Finds and delivers the neighbours of up to CONVOY queries, which are sorted by home.
  void travel(const Traveller* travellers, int64 count);

 private:
  struct Member : Traveller {
    Shortlist list;
    double to_home;
  };
  // The members that share a home.
  struct Party {
    Span members;
    double horizon;
    const double* apart;  // from the home's representative to each other
  };

  void assemble(const Traveller* travellers, int64 count);
  void visit_home(const Party& party);
  void plan_route();
  void visit(int64 cell);

  const CpuCover& cover_;
  const Space& space_;
  const Loops& loops_;
  const Lookup& lookup_;
  Scanner scanner_;
  std::vector<Member> members_;
  std::vector<Party> parties_;
  std::vector<std::pair<double, int64>> route_;
  Scratch<double> panels_, apart_, distances_;
  Scratch<int> rows_;
};

}  // namespace gust::neighbours
