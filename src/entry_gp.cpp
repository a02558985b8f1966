#include "gp/factorisation.h"
#include "gp/placed_model.h"
#include "gp/predict.h"
#include "gp/room.h"
#include "r/device_array.h"
#include "r/gp_model.h"

using namespace gust;
using namespace gust::r;
using gp::Matrix;

namespace {

// Rough rates of one core and of a GPU, in operations a second.
constexpr double core_rate = 5e10, gpu_rate = 5e12;

Cost cost_of(double operations, double launches, double bytes) {
  return {operations / core_rate, operations / gpu_rate + launches * 2e-5, bytes};
}

double square_bytes(double order) { return 8 * order * order; }

gp::Factorisation factorise(SEXP fit, SEXP lengthscale, SEXP y, SEXP noise,
                            const std::optional<Matrix>& known, const std::string& backend) {
  const gp::Design design = design_of(fit, lengthscale);
  return {device_named(backend), design, doubles_of(y, design.runs(), "y"),
          doubles_of(noise, design.runs(), "noise"), known};
}

struct Quantity {
  std::optional<Matrix> gp::Predictions::*place;
  int64 columns;
  // With the factor.
  double solves;
};

Quantity quantity_named(std::string_view name, int64 points, int64 inputs) {
  using gp::Predictions;
  if (name == "mean") return {&Predictions::mean, 1, 0};
  if (name == "gradient") return {&Predictions::gradient, inputs, 0};
  if (name == "variance") return {&Predictions::variance, 1, 1};
  if (name == "variance_gradient") return {&Predictions::variance_gradient, inputs, 2};
  return {&Predictions::covariance, points, 1};
}

gpu::Device* device_to_predict(const std::vector<gp::Model>& models, const Values& points,
                               int64 count, const std::vector<Quantity>& quantities,
                               const std::string& backend) {
  const auto outputs = static_cast<double>(models.size()), rows = static_cast<double>(count);
  const auto order = static_cast<double>(models[0].design.order());
  const auto inputs = static_cast<double>(models[0].design.inputs());
  double solves = 0, results = 0;
  bool joint = false;
  for (const Quantity& quantity : quantities) {
    solves = std::fmax(solves, quantity.solves);
    results += 8 * outputs * rows * static_cast<double>(quantity.columns);
    joint = joint || quantity.place == &gp::Predictions::covariance;
  }
  const double factor = solves > 0 ? square_bytes(order) : 0;
  const double square = joint ? square_bytes(rows) : 0, tile = joint ? 8 * rows * order : 0;
  const auto needs = [&](bool on_device) -> gp::Needs {
    return {points.device() != nullptr ? 0 : results,
            2 * (square + tile) + (on_device ? factor : 0),
            std::fmax(std::fmax(square, tile), factor),
            joint ? "a joint covariance of so many points" : "this prediction"};
  };
  if (points.is_device_array) {
    note_run(points.device(), backend == "auto" ? "The data is there." : "It was asked for.");
    gp::check_room(points.device(), needs(points.device() != nullptr));
    return points.device();
  }
  const double operations = rows * order * (4 * inputs + 50 + solves * order + (joint ? rows : 0));
  const Cost cost =
      cost_of(outputs * operations, outputs * 10, outputs * (8 * rows * inputs + factor) + results);
  return gp::device_with_room(backend, cost, needs(backend != "cpu"));
}

}  // namespace

// The back end for so many factorisations, of which `kept` end up in the fit.
// [[Rcpp::export(rng = false)]]
std::string cpp_gp_backend(const std::string& backend, double runs, double inputs,
                           double factorisations, double kept) {
  const double factor = square_bytes(runs);
  const double operations = factorisations * runs * runs * (runs + 8 * inputs + 100);
  const gp::Needs needs{kept * factor, factor, factor,
                        text("a Gaussian process of ", static_cast<int64>(runs), " points")};
  const Cost cost = cost_of(operations, factorisations * (100 + runs / 10), kept * factor);
  return backend_of(gp::device_with_room(backend, cost, needs));
}

// NULL if the covariance cannot be factorised. `noise` is in units of the variance. The slopes are
// at `variance`, or if that is NA at its most likely value.
// [[Rcpp::export(rng = false)]]
SEXP cpp_gp_likelihood(SEXP fit, SEXP lengthscale, SEXP y, SEXP noise, double variance,
                       bool with_slopes, std::string backend) {
  return guarded([&]() -> SEXP {
    gp::Factorisation found = factorise(fit, lengthscale, y, noise, std::nullopt, backend);
    if (!found.succeeded()) return R_NilValue;
    const double log_determinant = found.log_determinant(), misfit = found.misfit();
    if (is_nan(variance)) variance = misfit / static_cast<double>(Rf_xlength(y));
    const gp::Slopes slopes = with_slopes ? std::move(found).slopes(variance) : gp::Slopes{};
    return Rcpp::List::create(Rcpp::Named("log_determinant") = log_determinant,
                              Rcpp::Named("misfit") = misfit, Rcpp::Named("variance") = variance,
                              Rcpp::Named("by_log_lengthscale") = slopes.by_log_lengthscale,
                              Rcpp::Named("by_noise") = slopes.by_noise);
  });
}

// Likewise NULL. `earlier` is NULL, or a fit to the first runs and its output with the same noise.
// [[Rcpp::export(rng = false)]]
SEXP cpp_gp_condition(SEXP fit, SEXP lengthscale, SEXP y, SEXP noise, SEXP earlier,
                      std::string backend) {
  return guarded([&]() -> SEXP {
    std::optional<Matrix> known;
    if (!Rf_isNull(earlier)) {
      const gp::Model model = model_of(field(earlier, "fit"), field(earlier, "output"));
      const Span runs{0, lesser(model.design.runs(), Rf_xlength(y))};
      known = model.factor.block(runs, runs);
    }
    const gp::Factorisation found = factorise(fit, lengthscale, y, noise, known, backend);
    if (!found.succeeded()) return R_NilValue;
    const auto order = static_cast<int>(found.weights().size());
    Rcpp::RObject factor = new_vector(REALSXP, int64{order} * order);
    found.write_factor(REAL(factor));
    factor.attr("dim") = Rcpp::IntegerVector{order, order};
    const gp::Design design = design_of(fit, lengthscale);
    std::vector<double> stretch(design.inputs());
    for (int64 k = 0; k < design.inputs(); ++k) stretch[k] = design.stretch(k);
    return Rcpp::List::create(Rcpp::Named("log_determinant") = found.log_determinant(),
                              Rcpp::Named("misfit") = found.misfit(),
                              Rcpp::Named("least_pivot") = found.least_pivot(),
                              Rcpp::Named("weights") = found.weights(),
                              Rcpp::Named("stretch") = stretch, Rcpp::Named("factor") = factor);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_gp_precisions(SEXP fit, SEXP output, std::string backend) {
  return guarded([&]() -> SEXP {
    return Rcpp::wrap(gp::precisions(device_named(backend), model_of(fit, output)));
  });
}

// [[Rcpp::export(rng = false)]]
bool cpp_gp_has_double(SEXP points) {
  const gpu::Device* device = Values(points).device();
  return device == nullptr || device->has_double();
}

// The values of each of `what`, without attributes. `noise` has a value for each output.
// [[Rcpp::export(rng = false)]]
SEXP cpp_gp_predict(SEXP fit, SEXP newdata, std::vector<std::string> what, SEXP noise,
                    Rcpp::Function report, std::string backend) {
  return guarded([&]() -> SEXP {
    std::vector<gp::Model> models;
    for (SEXP output : Rcpp::List(field(fit, "outputs"))) models.push_back(model_of(fit, output));
    const auto outputs = static_cast<int64>(models.size());
    const double* noises = doubles_of(noise, outputs, "noise");
    const Values points(newdata);
    const int64 inputs = models.at(0).design.inputs(), count = points.array.length / inputs;
    std::vector<Quantity> quantities;
    quantities.reserve(what.size());
    for (const std::string& name : what) quantities.push_back(quantity_named(name, count, inputs));
    gpu::Device* device = device_to_predict(models, points, count, quantities, backend);

    Rcpp::List results(what.size());
    for (R_xlen_t i = 0; i < results.size(); ++i) {
      results[i] = new_values(newdata, device, "double", count * quantities[i].columns * outputs);
    }
    for (int64 output = 0; output < outputs; ++output) {
      gp::Predictions wanted;
      wanted.noise = noises[output];
      for (R_xlen_t i = 0; i < results.size(); ++i) {
        const int64 columns = quantities[i].columns;
        const Values result(VECTOR_ELT(results, i));
        const Matrix all(result.array, count, columns * outputs);
        wanted.*quantities[i].place =
            all.block({0, count}, {output * columns, (output + 1) * columns});
      }
      const auto report_share = [&](double done) {
        report((static_cast<double>(output) + done) / static_cast<double>(outputs));
      };
      if (output > 0) report_share(0);
      gp::predict(device, models[output], {points.array, count, inputs}, wanted, report_share);
    }
    return results;
  });
}
