// The elementwise operations, as OPERATIONS(VECTOR, SCALAR). An entry has an identifier, the name
// that R asks for, and an expression of the operands `a` and `b` and a constant `c`. VECTOR ones
// are free of branches and work in any dialect; SCALAR ones may call math/functions.h and C's
// library. Integers and logicals are computed as reals, with NA as NaN.

FN real truth(mask holds) { return holds ? real_of(1) : real_of(0); }
FN mask is_true(real a) { return fabs(a) > 0; }
FN real unless_missing(real a, real b, real value) { return is_nan(a) ? a : is_nan(b) ? b : value; }

// clang-format off
#define OPERATIONS(VECTOR, SCALAR)                                                           \
  VECTOR(copy, "copy", a)                                                                    \
  VECTOR(spread, "spread", b)                                                                \
  VECTOR(replace, "replace", is_true(b) ? c : a)                                             \
  VECTOR(negate, "negate", -a)                                                               \
  VECTOR(add, "+", a + b)                                                                    \
  VECTOR(subtract, "-", a - b)                                                               \
  VECTOR(multiply, "*", a * b)                                                               \
  VECTOR(divide, "/", a / b)                                                                 \
  VECTOR(square, "square", a * a)                                                            \
  SCALAR(power, "^", power_of(a, b))                                                         \
  SCALAR(modulo, "%%", floored_remainder(a, b))                                              \
  SCALAR(floor_divide, "%/%", floored_quotient(a, b))                                        \
  VECTOR(equal, "==", unless_missing(a, b, truth(a == b)))                                   \
  VECTOR(unequal, "!=", unless_missing(a, b, truth(a != b)))                                 \
  VECTOR(less, "<", unless_missing(a, b, truth(a < b)))                                      \
  VECTOR(at_most, "<=", unless_missing(a, b, truth(a <= b)))                                 \
  VECTOR(more, ">", unless_missing(a, b, truth(a > b)))                                      \
  VECTOR(at_least, ">=", unless_missing(a, b, truth(a >= b)))                                \
  VECTOR(both, "&", a == 0 ? a : b == 0 ? b : unless_missing(a, b, real_of(1)))              \
  VECTOR(either, "|", is_true(a) ? real_of(1) : is_true(b) ? real_of(1) : a + b)             \
  VECTOR(opposite, "!", is_nan(a) ? a : truth(a == 0))                                       \
  VECTOR(is_missing, "is.na", truth(is_nan(a)))                                              \
  VECTOR(is_plain_nan, "is.nan", has_na_mark(a) ? real_of(0) : truth(is_nan(a)))             \
  VECTOR(is_bounded, "is.finite", truth(is_finite(a)))                                       \
  VECTOR(is_unbounded, "is.infinite", truth(fabs(a) == infinity()))                          \
  VECTOR(smaller, "pmin", unless_missing(a, b, b < a ? b : a))                               \
  VECTOR(larger, "pmax", unless_missing(a, b, b > a ? b : a))                                \
  VECTOR(smaller_known, "pmin na.rm", is_nan(a) ? b : b < a ? b : a)                         \
  VECTOR(larger_known, "pmax na.rm", is_nan(a) ? b : b > a ? b : a)                          \
  VECTOR(abs, "abs", fabs(a))                                                                \
  VECTOR(sign, "sign", is_nan(a) ? a : truth(a > 0) - truth(a < 0))                          \
  VECTOR(sqrt, "sqrt", sqrt(a))                                                              \
  SCALAR(floor, "floor", floor(a))                                                           \
  SCALAR(ceiling, "ceiling", ceil(a))                                                        \
  SCALAR(trunc, "trunc", trunc(a))                                                           \
  SCALAR(nearest, "nearest", rint(a))                                                        \
  SCALAR(round, "round", to_decimals(a, b))                                                  \
  SCALAR(signif, "signif", to_digits(a, b))                                                  \
  SCALAR(exp, "exp", exp(a))                                                                 \
  SCALAR(expm1, "expm1", expm1(a))                                                           \
  SCALAR(log, "log", log(a))                                                                 \
  SCALAR(log2, "log2", log2(a))                                                              \
  SCALAR(log10, "log10", log10(a))                                                           \
  SCALAR(log1p, "log1p", log1p(a))                                                           \
  SCALAR(log_base, "log base", b == 10 ? log10(a) : b == 2 ? log2(a) : log(a) / log(b))      \
  SCALAR(cos, "cos", cos(a))                                                                 \
  SCALAR(sin, "sin", sin(a))                                                                 \
  SCALAR(tan, "tan", tan(a))                                                                 \
  SCALAR(cospi, "cospi", cos_of_half_turns(a))                                               \
  SCALAR(sinpi, "sinpi", sin_of_half_turns(a))                                               \
  SCALAR(tanpi, "tanpi", tan_of_half_turns(a))                                               \
  SCALAR(acos, "acos", acos(a))                                                              \
  SCALAR(asin, "asin", asin(a))                                                              \
  SCALAR(atan, "atan", atan(a))                                                              \
  SCALAR(cosh, "cosh", cosh(a))                                                              \
  SCALAR(sinh, "sinh", sinh(a))                                                              \
  SCALAR(tanh, "tanh", tanh(a))                                                              \
  SCALAR(acosh, "acosh", acosh(a))                                                           \
  SCALAR(asinh, "asinh", asinh(a))                                                           \
  SCALAR(atanh, "atanh", atanh(a))                                                           \
  SCALAR(gamma, "gamma", is_pole(a) ? real_nan() : tgamma(a))                                \
  SCALAR(lgamma, "lgamma", is_pole(a) ? infinity() : lgamma(a))                              \
  SCALAR(digamma, "digamma", digamma_of(a))                                                  \
  SCALAR(trigamma, "trigamma", trigamma_of(a))
// clang-format on
