#include "neighbours/cover.h"

#include <numeric>
#include <random>

#include "core/access.h"

namespace gust::neighbours {
namespace {

// The standard fixes what this engine returns, though not what std::shuffle does with it.
using Random = std::mt19937_64;

Random same_every_time() { return Random(2012); }  // NOLINT(*-random-generator-seed)

// In their own order, cells of sorted points would each be nearer than the last.
void shuffle(std::vector<int>& rows, Random& random) {
  for (size_t left = rows.size(); left > 1; --left)
    std::swap(rows[left - 1], rows[random() % left]);
}

}  // namespace

Selection::Selection(const Points& from, const std::vector<int>& rows)
    : rows_(static_cast<int64>(rows.size())), columns_(from.columns), values_(rows_ * columns_) {
  for (int64 j = 0; j < columns_; ++j) {
    for (int64 i = 0; i < rows_; ++i) {
      convert_here(from.part({rows[i], rows[i] + 1}, j), {Type::f64, 1, &values_[j * rows_ + i]});
    }
  }
}

Measure::Measure(int metric, int64 columns, const double* weights, bool single)
    : metric(metric),
      columns(columns),
      is_weighted(weights != nullptr),
      single(single),
      table(2 * columns, 1) {
  for (int64 j = 0; is_weighted && j < columns; ++j) {
    table[j] = weights[j];
    table[columns + j] = length_of_sum(metric, weights[j]);
  }
}

Plan random_cells(int64 points, int64 cells) {
  Plan plan;
  Random random = same_every_time();
  for (int64 cell = 0; cell < cells; ++cell) {
    const Span stratum{points * cell / cells, points * (cell + 1) / cells};
    plan.representatives.push_back(static_cast<int>(stratum.begin + random() % size_of(stratum)));
  }
  shuffle(plan.representatives, random);
  return plan;
}

Plan runs_of_rows(int64 points) {
  constexpr int64 run = 2048;
  Plan plan{RUNS, {}, {0}, std::vector<int>(points)};
  for (int64 row = 0; row < points; row += run)
    plan.representatives.push_back(static_cast<int>(row));
  Random random = same_every_time();
  shuffle(plan.representatives, random);
  for (const int first : plan.representatives) {
    const int64 begin = plan.starts.back();
    plan.starts.push_back(begin + lesser(run, points - first));
    std::iota(plan.order.begin() + begin, plan.order.begin() + plan.starts.back(), first);
  }
  return plan;
}

}  // namespace gust::neighbours
