// The loops that take one row at a time, for windows whose neighbours differ in shape.

template <typename Combiner, auto FINISH, int INPUT, int MISSING>
struct RowLoops {
  using State = typename Combiner::State;
#include "math/summary.h"
// It needs the Summary above.
#include "math/conclude.h"

  FN real value_at(const Series* series, const double* near, const Source* far, int64 row) {
    const auto index = static_cast<uint64>(row - series->near.begin);
    if (__builtin_expect(index < static_cast<uint64>(size_of(series->near)), 1)) return near[index];
    return far->at(series->series, row);
  }

  FN real x_at(const Series* series, int64 row) {
    return value_at(series, series->x, series->far_x, row);
  }

  FN real y_at(const Series* series, int64 row) {
    return INPUT == X_AND_Y ? value_at(series, series->y, series->far_y, row) : 0;
  }

  enum { BATCH = SWEEP_BATCH };
#include "math/ranges.h"

  FN Rules rules_for(const Job& job) { return rules_of(job.policy.min_obs, job.policy.na_rm); }
  FN const Summary* nodes_in(const Tree& tree) {
    return reinterpret_cast<const Summary*>(tree.nodes);
  }

  static void join_children(const Word* children, int64 count, Word* parents) {
    for (int64 k = 0; k < count; ++k) {
      const Summary parent = parent_of(reinterpret_cast<const Summary*>(children) + k * BRANCHES);
      __builtin_memcpy(reinterpret_cast<Summary*>(parents) + k, &parent, sizeof parent);
    }
  }

  static void summarise_span(const Series& series, const Tree& tree, Span span, Word* summary) {
    const Summary s = summarise(&series, tree.pyramid, nodes_in(tree), span.begin, span.end);
    __builtin_memcpy(summary, &s, sizeof s);
  }

  static void sweep_windows(const Job& job, const Series& series, const Tree& tree,
                            const Span* windows, int64 count, double* results) {
    sweep(&series, tree.pyramid, nodes_in(tree), windows, static_cast<int>(count), rules_for(job),
          results);
  }

  static double weigh_window(const Job& job, const Series& series, Span window,
                             const double* weights, int64 origin) {
    return weigh(&series, window, weights, origin, rules_for(job));
  }
};
