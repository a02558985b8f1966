#include "r/site.h"

using namespace gust;
using namespace gust::matrix;
using namespace gust::r;

namespace {

Rcpp::RObject applied(SEXP operation, SEXP a, SEXP b, Mode mode, int64 length, int64 each,
                      double c) {
  Site site({a, b});
  Term left = site.term(a);
  Term right = site.term(b);
  right.each = right.is_constant() ? 1 : greater(each, 1);
  // A constant is rounded as the array was, so that x == 0.1 finds what was 0.1.
  if (left.array.type == Type::f32) right.constant = from_f32(to_f32(right.constant));
  if (right.array.type == Type::f32) left.constant = from_f32(to_f32(left.constant));
  Rcpp::RObject result = site.new_array(mode, length);
  apply(operation_named(text_of(operation)), left, right, c, Values(result).array);
  return result;
}

SEXP attributes_symbol() {
  static SEXP symbol = Rf_install("attributes");
  return symbol;
}

// The attributes of a device array if they only give its shape, or else NULL.
SEXP shape_of(SEXP x) {
  if (TYPEOF(x) != S4SXP || Rf_isNull(Rf_getAttrib(x, Rf_install("payload")))) return R_NilValue;
  SEXP attributes = Rf_getAttrib(x, attributes_symbol());
  if (TYPEOF(attributes) != VECSXP) return R_NilValue;
  R_xlen_t others = Rf_xlength(attributes);
  for (const char* name : {"dim", "dimnames", "names"}) {
    if (others > 0 && !Rf_isNull(field(attributes, name))) --others;
  }
  return others == 0 ? attributes : R_NilValue;
}

bool is_scalar(SEXP x) {
  return Rf_isNumeric(x) && Rf_xlength(x) == 1 && !Rf_isObject(x) && !Rf_isArray(x);
}

bool holds_doubles(SEXP x) {
  return TYPEOF(x) == S4SXP ? mode_of(x) == "double" : TYPEOF(x) == REALSXP;
}

}  // namespace

// Each element of `b` is used `each` times. An operation on one operand ignores `b`. R has checked
// the arguments, and adds the attributes.
// [[Rcpp::export(rng = false)]]
SEXP cpp_apply(SEXP operation, SEXP a, SEXP b, SEXP mode, double length, double each, double c) {
  return guarded([&]() -> SEXP {
    return applied(operation, a, b, text_of(mode), count_of(length), count_of(each), c);
  });
}

// The finished result of an operator on a plain device array and a scalar or an array of its shape.
// Anything else gives NULL and is left to R, whose checks take longer than the launch does.
// [[Rcpp::export(rng = false)]]
SEXP cpp_combine(SEXP operation, SEXP a, SEXP b, bool is_arithmetic) {
  return guarded([&]() -> SEXP {
    SEXP array = is_scalar(a) ? b : a;
    SEXP other = is_scalar(a) ? a : b;
    SEXP shape = shape_of(array);
    if (Rf_isNull(shape)) return R_NilValue;
    const int64 length = Values(array).array.length;
    const bool conforms =
        is_scalar(other) || (R_compute_identical(shape, shape_of(other), 0) == TRUE &&
                             Values(other).array.length == length);
    if (!conforms || length < 2) return R_NilValue;
    if (is_arithmetic && !holds_doubles(a) && !holds_doubles(b)) return R_NilValue;
    const Rcpp::RObject result =
        applied(operation, a, b, is_arithmetic ? "double" : "logical", length, 1, 0);
    Rf_setAttrib(result, attributes_symbol(), shape);
    return result;
  });
}
