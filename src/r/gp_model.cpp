#include "r/gp_model.h"

#include <algorithm>

namespace gust::r {
namespace {

[[noreturn]] void refuse(const char* name) {
  fail("This fit is damaged: its element `", name, "` is not valid.");
}

int choice_in(SEXP fit, const char* name, std::initializer_list<std::string_view> choices) {
  SEXP value = field(fit, name);
  if (!Rf_isString(value) || Rf_xlength(value) != 1) refuse(name);
  const auto found = std::find(choices.begin(), choices.end(), text_of(value));
  if (found == choices.end()) refuse(name);
  return static_cast<int>(found - choices.begin());
}

const double* finite_doubles(SEXP values, int64 count, const char* name, double above = -INFINITY) {
  const double* first = doubles_of(values, count, name);
  const auto is_valid = [&](double value) { return is_finite(value) && value > above; };
  if (!std::all_of(first, first + count, is_valid)) refuse(name);
  return first;
}

const double* finite_in(SEXP list, const char* name, int64 count, double above = -INFINITY) {
  return finite_doubles(field(list, name), count, name, above);
}

}  // namespace

const double* doubles_of(SEXP values, int64 count, const char* name) {
  if (TYPEOF(values) != REALSXP || Rf_xlength(values) != count) refuse(name);
  return REAL_RO(values);
}

gp::Design design_of(SEXP fit, SEXP lengthscale) {
  SEXP x = field(fit, "x");
  if (!Rf_isMatrix(x) || Rf_xlength(x) == 0) refuse("x");
  const int64 runs = Rf_nrows(x), inputs = Rf_ncols(x);
  const int family = choice_in(fit, "kernel", {"matern52", "gaussian", "matern32", "exponential"});
  const bool product = choice_in(fit, "form", {"radial", "product"}) == 1;
  const int64 terms[] = {0, 1, inputs + 1};
  return {{family, product && family != gp::GAUSSIAN},
          {doubles_of(x, runs * inputs, "x"), runs, inputs},
          finite_in(fit, "centre", inputs),
          finite_doubles(lengthscale, inputs, "lengthscale", 0),
          terms[choice_in(fit, "trend", {"zero", "constant", "linear"})]};
}

gp::Model model_of(SEXP fit, SEXP output) {
  if (TYPEOF(output) != VECSXP) refuse("outputs");
  const gp::Design design = design_of(fit, field(output, "lengthscale"));
  const int64 order = design.order();
  return {design,
          finite_in(output, "weights", order),
          {doubles_of(field(output, "factor"), order * order, "factor"), order, order},
          *finite_in(output, "level", 1),
          *finite_in(output, "variance", 1, 0)};
}

}  // namespace gust::r
