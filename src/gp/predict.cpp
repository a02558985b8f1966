#include "gp/predict.h"

#include "core/parallel.h"
#include "gp/placed_model.h"

namespace gust::gp {
namespace {

using linalg::Op;

bool needs_tile(const Predictions& wanted) {
  return wanted.variance || wanted.variance_gradient || wanted.covariance;
}

int64 sum_columns(const Design& design, const Predictions& wanted) {
  return wanted.gradient || wanted.variance_gradient ? design.inputs() + 1 : 1;
}

// As many points as fit the budget of memory, and that even a slow device is soon done with.
int64 tile_size(const gpu::Device* device, const Design& design, int64 parts,
                const Predictions& wanted) {
  const bool is_gpu = device != nullptr && !device->info().is_cpu;
  const int64 tile_columns = needs_tile(wanted) ? design.order() : 0;
  // A device multiplies into a second tile.
  const int64 tiles = device != nullptr ? 2 : 1;
  const int64 columns =
      design.inputs() + 1 + parts * sum_columns(design, wanted) + tiles * tile_columns;
  const int64 point_bytes = columns * int64{sizeof(double)};
  // A CPU's tile stays in its cache, unless that leaves too few rows to repay reading the factor.
  int64 budget = is_gpu ? 1 << 30 : clamped(2048 * point_bytes, 1 << 24, 1 << 27);
  if (device != nullptr) {
    budget = lesser(budget, lesser(device->capacity() / 8, device->info().largest_buffer / 2));
  }
  const int64 operations = design.runs() * (4 * design.inputs() + 50) + tile_columns * tile_columns;
  const int64 quick = greater((int64{1} << (is_gpu ? 38 : 34)) / operations, 256);
  return greater(lesser(budget / point_bytes, quick) / ROW_UNIT, 1) * ROW_UNIT;
}

class Predictor {
 public:
  Predictor(const PlacedModel& placed, const Model& model, const Predictions& wanted, int64 size)
      : placed_(placed),
        model_(model),
        wanted_(wanted),
        plan_(placed.runs.plan),
        points_(placed.weights.device(), size, plan_.inputs + 1),
        sums_(points_.device(), size, plan_.parts * sum_columns(model.design, wanted)),
        tile_(points_.device(), size, needs_tile(wanted) ? model.design.order() : 0) {
    plan_.sum_columns = sum_columns(model.design, wanted);
  }

  void predict(const Matrix& points, Span rows) {
    rows_ = rows;
    plan_.points = size_of(rows);
    placed_.runs.take(points.block(rows, {0, points.columns}), points_);
    // Either sweep gives the mean.
    if (wanted_.gradient) {
      sweep(Pass::sum_slopes, nullptr);
      deliver_slopes(*wanted_.gradient, 1);
    }
    if (needs_tile(wanted_) || !wanted_.gradient) {
      sweep(Pass::sum_values, needs_tile(wanted_) ? &tile_ : nullptr);
    }
    if (wanted_.mean) deliver_values(*wanted_.mean, model_.level, 1, -infinity());
    if (needs_tile(wanted_)) predict_variances();
  }

 private:
  void predict_variances() {
    const double variance = model_.variance;
    placed_.divide(tile_, plan_.points, Op::plain, model_);
    sweep(Pass::sum_squares, &tile_);
    if (wanted_.variance) {
      deliver_values(*wanted_.variance, variance + wanted_.noise, -variance, wanted_.noise);
    }
    if (wanted_.covariance) deliver_covariances(*wanted_.covariance);
    if (wanted_.variance_gradient) {
      placed_.divide(tile_, plan_.points, Op::transposed, model_);
      sweep(Pass::sum_slopes, &tile_);
      deliver_slopes(*wanted_.variance_gradient, -2 * variance);
    }
  }

  void sweep(Pass pass, const Store* tile) {
    run(pass, placed_.runs.kernel, plan_,
        {&points_, &placed_.runs.coordinates, &placed_.weights, tile, &sums_});
  }

  void deliver(Pass finish, Span columns, const Matrix& result) {
    run(finish, {}, plan_, {&points_, nullptr, &placed_.runs.scaling, nullptr, &sums_});
    copy(sums_.block({0, plan_.points}, columns), result.block(rows_, {0, result.columns}));
  }

  void deliver_values(const Matrix& result, double offset, double scale, double least) {
    plan_.offset = offset;
    plan_.scale = scale;
    plan_.least = least;
    deliver(Pass::finish_values, {0, 1}, result);
  }

  void deliver_slopes(const Matrix& result, double scale) {
    plan_.scale = scale;
    deliver(Pass::finish_slopes, {1, plan_.inputs + 1}, result);
  }

  // The one tile holds every point, and they take the place of the runs.
  void deliver_covariances(const Matrix& result) {
    const Span all{0, plan_.points};
    gpu::Device* device = points_.device();
    Plan plan = plan_for(all.end, all.end, plan_.inputs, 0);
    plan.symmetric = 1;
    plan.scale = model_.variance;
    plan.offset = plan.least = wanted_.noise;
    const Store zeros(device, std::vector<double>(plan.run_pitch));
    const Store half(device, all.end, round_up(all.end, ROW_UNIT));
    const Store whole(device, all.end, all.end);
    run(Pass::sum_values, placed_.runs.kernel, plan, {&points_, &points_, &zeros, &half});
    const auto add = [&](double sign, Span columns) {
      linalg::syrk(sign, tile_.block(all, columns), Op::plain, 1, half.block(all, all),
                   linalg::Triangle::upper);
    };
    add(-1, {0, plan_.runs});
    add(1, {plan_.runs, model_.design.order()});
    run(Pass::finish_covariances, {}, plan, {&points_, &points_, nullptr, &half, &whole});
    copy(whole.all(), result);
  }

  const PlacedModel& placed_;
  const Model& model_;
  const Predictions& wanted_;
  Plan plan_;
  Store points_, sums_, tile_;
  Span rows_{};
};

}  // namespace

void predict(gpu::Device* device, const Model& model, const Matrix& points,
             const Predictions& wanted, const std::function<void(double)>& report) {
  const int64 count = points.rows;
  if (count == 0) return;
  const std::shared_ptr<PlacedModel> placed = PlacedModel::of(device, model);
  if (needs_tile(wanted)) placed->place_factor(model, count);
  const int64 most =
      wanted.covariance ? count : tile_size(device, model.design, placed->runs.plan.parts, wanted);
  const int64 size = lesser(round_up(divide_up(count, divide_up(count, most)), ROW_UNIT), count);
  Predictor predictor(*placed, model, wanted, size);
  for (int64 k = 0; k * size < count; ++k) {
    if (k > 0) {
      if (device != nullptr) device->wait();
      check_interrupt();
      report(static_cast<double>(k * size) / static_cast<double>(count));
    }
    predictor.predict(points, nth_run({0, count}, size, k));
  }
}

}  // namespace gust::gp
