#include "gp/placed_model.h"

#include <algorithm>
#include <limits>
#include <list>
#include <numeric>

#include "gp/triangles.h"

namespace gust::gp {
namespace {

constexpr auto upper = linalg::Triangle::upper;

// A fit is a plain R value with no identity, so it is known by its contents. The factor's diagonal
// stands for the noise, and with the rest determines the factor.
std::vector<double> contents_of(const Model& model) {
  const Design& design = model.design;
  std::vector<double> contents = diagonal_of(model.factor);
  const auto add = [&](const double* values, int64 count) {
    contents.insert(contents.end(), values, values + count);
  };
  add(model.weights, design.order());
  add(design.centre, design.inputs());
  add(design.lengthscale, design.inputs());
  add(static_cast<const double*>(design.x.array.host), design.runs() * design.inputs());
  for (const int64 size : {design.runs(), design.inputs(), int64{design.kernel.family},
                           int64{design.kernel.product}}) {
    contents.push_back(static_cast<double>(size));
  }
  return contents;
}

struct Kept {
  gpu::Device* device;
  std::vector<double> contents;
  std::shared_ptr<PlacedModel> model;
};

// The latest first.
std::list<Kept> kept;
constexpr int64 most_kept = 64;
[[maybe_unused]] const bool gives_way = (gpu::Device::add_cache([] { kept.clear(); }), true);

// Keeps within a quarter of the device, counting `more` bytes for the latest model.
void make_room(gpu::Device* device, int64 more) {
  int64 room = device->capacity() / 4 - more, count = 0;
  kept.remove_if([&](const Kept& one) {
    if (one.device != device) return false;
    room -= one.model->bytes();
    return room < 0 || ++count > most_kept;
  });
}

void invert(const Store& factor) { linalg::trtri(factor.all(), upper); }

// The signed sums of squares of the runs' rows.
std::vector<double> squares_of(const Store& inverse, int64 runs, int64 trend_terms) {
  const Plan plan = plan_for(runs, runs, 0, trend_terms);
  const Store sums(inverse.device(), inverse.rows(), plan.parts);
  run(Pass::sum_squares, {}, plan, {nullptr, nullptr, nullptr, &inverse, &sums});
  std::vector<double> squares = values_of(sums.block({0, runs}, {0, plan.parts}));
  for (int64 i = runs; i < runs * plan.parts; ++i) squares[i % runs] += squares[i];
  squares.resize(runs);
  return squares;
}

// A product with the inverse is up to three times as fast as a solve, but is off by about
// epsilon * sqrt(runs * p), where p is the largest element of inverse(K). The least variances are
// about 1 / p, and must keep four digits.
bool is_accurate(const Store& inverse, int64 runs) {
  const std::vector<double> diagonal = squares_of(inverse, runs, 0);
  return std::all_of(diagonal.begin(), diagonal.end(), [&](double p) {
    return std::numeric_limits<double>::epsilon() * std::sqrt(static_cast<double>(runs) * p) <
           1e-4 / p;
  });
}

}  // namespace

std::shared_ptr<PlacedModel> PlacedModel::of(gpu::Device* device, const Model& model) {
  if (device == nullptr) return std::make_shared<PlacedModel>(device, model);
  std::vector<double> contents = contents_of(model);
  const auto found = std::find_if(kept.begin(), kept.end(), [&](const Kept& one) {
    return one.device == device && one.contents == contents;
  });
  if (found != kept.end()) {
    kept.splice(kept.begin(), kept, found);
  } else {
    kept.push_front({device, std::move(contents), std::make_shared<PlacedModel>(device, model)});
  }
  std::shared_ptr<PlacedModel> placed = kept.front().model;
  make_room(device, 0);
  return placed;
}

PlacedModel::PlacedModel(gpu::Device* device, const Model& model)
    : runs(device, model.design),
      weights(
          padded_weights(device, model.weights, model.design.runs(), model.design.trend_terms)) {}

void PlacedModel::place_factor(const Model& model, int64 rows) {
  if (factor_.rows() > 0) return;
  gpu::Device* device = weights.device();
  const int64 order = model.design.order();
  // The host does not keep the inverse, and solves with a large factor at nearly full speed.
  if (device == nullptr && (rows < 4 * order || order > 1024)) return;
  if (device != nullptr) make_room(device, Store::pitch_for(order) * order * int64{sizeof(double)});
  Store factor(device, order, order);
  copy(model.factor, factor.all());
  invert(factor);
  is_inverse_ = is_accurate(factor, model.design.runs());
  if (!is_inverse_) copy(model.factor, factor.all());
  factor_ = std::move(factor);
}

void PlacedModel::divide(Store& tile, int64 rows, linalg::Op op, const Model& model) const {
  const Matrix factor = factor_.rows() > 0 ? factor_.all() : model.factor;
  if (is_inverse_) return multiply_by_triangle(tile, rows, factor, op);
  divide_by_triangle(tile.block({0, rows}, {0, factor.rows}), factor, op);
}

std::vector<double> precisions(gpu::Device* device, const Model& model) {
  const Store inverse(device, model.design.order(), model.design.order());
  copy(model.factor, inverse.all());
  invert(inverse);
  return squares_of(inverse, model.design.runs(), model.design.trend_terms);
}

}  // namespace gust::gp
