#include "gp/runs.h"

#include <algorithm>

namespace gust::gp {
namespace {

std::vector<double> scaling_of(const Design& design) {
  std::vector<double> scaling(2 * design.inputs());
  for (int64 k = 0; k < design.inputs(); ++k) {
    scaling[k] = design.stretch(k);
    scaling[design.inputs() + k] = design.centre[k];
  }
  return scaling;
}

}  // namespace

Plan plan_for(int64 points, int64 runs, int64 inputs, int64 trend_terms) {
  // Parts keep a GPU busy on few points and a CPU within its cache, but each needs its own sums.
  const int64 parts = clamped(runs / greater(128, 8 * inputs), 1, 32);
  Plan plan{};
  plan.points = points;
  plan.runs = runs;
  plan.run_pitch = Store::pitch_for(runs);
  plan.inputs = inputs;
  plan.trend_terms = trend_terms;
  plan.part_size = round_up(divide_up(runs, parts), RUNS_AT_ONCE);
  plan.parts = divide_up(runs, plan.part_size);
  plan.sum_columns = 1;
  return plan;
}

Runs::Runs(gpu::Device* device, const Design& design)
    : kernel(design.kernel),
      plan(plan_for(design.runs(), design.runs(), design.inputs(), design.trend_terms)),
      scaling(device, scaling_of(design)),
      coordinates(device, design.runs(), design.inputs() + 1) {
  take(design.x, coordinates);
}

void Runs::take(const Matrix& given, const Store& points) const {
  copy(given, points.block({0, given.rows}, {0, given.columns}));
  Plan own = plan;
  own.points = given.rows;
  run(Pass::standardise, kernel, own, {&points, nullptr, &scaling});
}

Store padded_weights(gpu::Device* device, const double* values, int64 runs, int64 terms) {
  std::vector<double> padded(Store::pitch_for(runs) + terms);
  std::copy_n(values, runs, padded.begin());
  std::copy_n(values + runs, terms, padded.end() - terms);
  return {device, padded};
}

}  // namespace gust::gp
