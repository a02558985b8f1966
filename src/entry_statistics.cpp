#include "core/thinning.h"
#include "r/call.h"

using namespace gust;
using namespace gust::r;

namespace {

const double* numbers_or_null(SEXP numbers) {
  return Rf_isNull(numbers) ? nullptr : REAL_RO(numbers);
}

Windows windows_in(const Call& call, SEXP request) {
  const std::string_view align = text_of(field(request, "align"));
  Windows windows;
  windows.align = align == "right" ? Align::right : align == "left" ? Align::left : Align::center;
  windows.lag = number_in(request, "lag");
  windows.partial = text_of(field(request, "edges")) == "partial";
  windows.hide_later_ties = text_of(field(request, "ties")) == "past";
  windows.weights = numbers_or_null(field(request, "weights"));

  SEXP width = field(request, "width");
  if (Rf_xlength(width) == 1) {
    windows.width = Rf_asReal(width);
  } else {
    call.expect_rows(Rf_xlength(width), "width");
    windows.widths = REAL_RO(width);
  }
  if (SEXP times = field(request, "times"); !Rf_isNull(times)) {
    call.expect_rows(Rf_xlength(times), "index");
    with_elements(view_of(times), [&](const auto* elements) {
      if constexpr (std::is_assignable_v<Times, decltype(elements)>) windows.times = elements;
    });
  }
  return windows;
}

bool is_number(SEXP value, double from, double to) {
  if (!Rf_isNumeric(value) || Rf_isLogical(value) || Rf_isObject(value) || Rf_xlength(value) != 1)
    return false;
  const double number = Rf_asReal(value);
  return number >= from && number <= to && number == std::floor(number);
}

// Grouped code makes millions of small calls on bare vectors. These need nothing resolved or
// restored, so R offers each request first with only its flags checked and no `dim`. Any other
// such request gets NULL, and comes again.
bool is_ready(SEXP x, SEXP request) {
  if (!Rf_isNull(field(request, "dim"))) return true;
  SEXP along = field(request, "along");
  return Rf_isNumeric(x) && !Rf_isObject(x) && !Rf_isArray(x) &&
         Rf_isNull(Rf_getAttrib(x, R_NamesSymbol)) && Rf_isNull(field(request, "by")) &&
         !Rf_isComplex(field(request, "na_value")) && (Rf_isNull(along) || is_number(along, 1, 1));
}

bool has_plain_windows(SEXP request) {
  return is_number(field(request, "width"), 1, HUGE_VAL) &&
         is_number(field(request, "lag"), -1e15, 1e15) &&
         is_number(field(request, "along"), 1, 1) && Rf_isNull(field(request, "index")) &&
         Rf_isNull(field(request, "weights")) && Rf_isNull(field(request, "partner_name")) &&
         text_of(field(request, "ties")) == "include";
}

// The real (0) or imaginary (1) parts of complex numbers.
Operand part_of(Operand operand, int64 part) {
  operand.layout.offset = part;
  operand.layout.series_stride *= 2;
  for (int64& stride : operand.layout.stride) stride *= 2;
  return operand;
}

void reduce_complex(gpu::Device* device, const Job& whole) {
  const bool multiplies = whole.statistic->name == "prod";
  for (const int64 part : {0, 1}) {
    Job job = whole;
    job.statistic = &statistic_named(multiplies ? (part == 0 ? "prod_re" : "prod_im")
                                                : text(whole.statistic->name, "_of_part"));
    job.x = part_of(whole.x, multiplies ? 0 : part);
    job.y = part_of(whole.x, multiplies ? 1 : 1 - part);
    job.result = part_of(whole.result, part);
    reduce(device, job);
  }
}

}  // namespace

// The results; or, where rows were left out, a list of them and of the rows that remain.
// [[Rcpp::export(rng = false)]]
SEXP cpp_move(SEXP x, SEXP y, SEXP request) {
  const bool offered = Rf_isNull(field(request, "dim"));
  if (offered && !(is_ready(x, request) && has_plain_windows(request))) return R_NilValue;
  return guarded([&]() -> SEXP {
    Call call(x, y, request);
    const Windows windows = windows_in(call, request);
    const Thinning thinning(call.job, windows, text_of(field(request, "edges")) == "drop",
                            count_in(request, "step"));
    const bool all_kept = thinning.kept == call.shape.length;
    call.prepare(cost_of(call.job, &windows), call.shape.length, thinning.kept,
                 all_kept ? call.job.x.map : thinning.places.data());
    if (!all_kept) {
      call.job.result.layout.first = thinning.first;
      call.job.result.layout.every = thinning.every;
    }
    call.compute([&](gpu::Device* device) { move(device, call.job, windows); });
    if (all_kept || offered) return call.result;
    const Rcpp::RObject listed = new_vector(INTSXP, thinning.listed ? thinning.kept : 0);
    std::copy_n(thinning.positions.data(), Rf_xlength(listed), INTEGER(listed));
    return Rcpp::List::create(Rcpp::Named("values") = call.result,
                              Rcpp::Named("first") = static_cast<double>(thinning.first + 1),
                              Rcpp::Named("every") = static_cast<double>(thinning.every),
                              Rcpp::Named("count") = static_cast<double>(thinning.kept),
                              Rcpp::Named("listed") = listed);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_scan(SEXP x, SEXP request) {
  if (!is_ready(x, request)) return R_NilValue;
  return guarded([&]() -> SEXP {
    Call call(x, R_NilValue, request);
    call.prepare(cost_of(call.job), call.shape.length, call.shape.length, call.job.x.map);
    const Direction direction{flag_in(request, "reverse"), flag_in(request, "exclusive")};
    call.compute([&](gpu::Device* device) { scan(device, call.job, direction); });
    return call.result;
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_reduce(SEXP x, SEXP request) {
  if (!is_ready(x, request)) return R_NilValue;
  return guarded([&]() -> SEXP {
    Call call(x, R_NilValue, request);
    const int64 groups = call.job.segments.partition().count;
    call.prepare(cost_of(call.job), groups, groups, map_in(field(request, "groups"), "places"));
    call.compute([&](gpu::Device* device) {
      (TYPEOF(x) == CPLXSXP ? reduce_complex : reduce)(device, call.job);
    });
    return call.result;
  });
}

// Whether a device array lives where there is double precision.
// [[Rcpp::export(rng = false)]]
bool cpp_has_double(SEXP x) {
  const gpu::Device* device = Values(x).device();
  return device == nullptr || device->has_double();
}

// Changes `values` in place, so they must be new.
// [[Rcpp::export(rng = false)]]
SEXP cpp_set_attributes(SEXP values, SEXP attributes) {
  SEXP names = Rf_getAttrib(attributes, R_NamesSymbol);
  // Dimensions must be there before their names.
  Rf_setAttrib(values, R_DimSymbol, field(attributes, "dim"));
  for (R_xlen_t i = 0; i < Rf_xlength(names); ++i) {
    SEXP name = Rf_installChar(STRING_ELT(names, i));
    if (name != R_DimSymbol) Rf_setAttrib(values, name, VECTOR_ELT(attributes, i));
  }
  return values;
}
