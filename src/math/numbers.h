// Special values and exact arithmetic, for any dialect.

FN real power_of_two(whole exponent) {
  return from_bits((exponent + (int64)EXPONENT_BIAS) << (int)FRACTION_BITS);
}
FN real infinity(void) { return power_of_two(whole_of(EXPONENT_BIAS + 1)); }
FN real real_nan(void) {
  return from_bits(bits_of(infinity()) | ((int64)1 << (FRACTION_BITS - 1)));
}
FN real real_na(void) { return from_bits(bits_of(real_nan()) | 1954); }
FN mask is_nan(real x) { return x != x; }
FN mask is_finite(real x) { return fabs(x) < infinity(); }

// What a statistic returns. A float cannot hold every count or position.
#if SINGLE && WHOLE_RESULT
typedef whole answer;
FN answer answer_of(whole n) { return n; }
FN answer answer_na(void) { return -1; }
FN answer answer_nan(void) { return -1; }
FN mask is_answer(answer a) { return a >= 0; }
#else
typedef real answer;
FN answer answer_of(whole n) { return WHOLE_TO_REAL(n); }
FN answer answer_na(void) { return real_na(); }
FN answer answer_nan(void) { return real_nan(); }
FN mask is_answer(answer a) { return a == a; }
#endif

// A double word: `hi` is a rounded result and `lo` what rounding dropped from it. When `hi` is not
// finite, `lo` means nothing.
typedef struct {
  real hi, lo;
} DoubleWord;

FN DoubleWord exact_sum(real a, real b) {
  const real hi = a + b, b_part = hi - a;
  const DoubleWord sum = {hi, (a - (hi - b_part)) + (b - b_part)};
  return sum;
}

FN DoubleWord exact_product(real a, real b) {
  const real hi = a * b;
  const DoubleWord product = {hi, fma(a, b, -hi)};
  return product;
}

FN real rounded(DoubleWord a) { return is_finite(a.lo) ? a.hi + a.lo : a.hi; }

// One Newton step corrects the first estimate for its own rounding and for both low words.
FN real quotient(DoubleWord a, DoubleWord b, real inverse) {
  const real estimate = a.hi * inverse;
  const real rest = fma(-estimate, b.hi, a.hi) + fma(-estimate, b.lo, a.lo);
  return is_finite(rest) ? fma(rest, inverse, estimate) : estimate;
}

// The e for which |x| / 2^e is in [1, 2). Subnormal numbers come out below 1 and the largest
// numbers below 4, so that 2^-e is always a normal number.
FN whole exponent_of(real x) {
  const whole biased = shifted_down(bits_of(fabs(x)), FRACTION_BITS);
  const whole limit = whole_of(2 * EXPONENT_BIAS - 1);
  return (biased > limit ? limit : biased) - (int64)EXPONENT_BIAS;
}

FN whole within_exponent_range(whole exponent) {
  const whole limit = whole_of(EXPONENT_BIAS - 1);
  return exponent > limit ? limit : exponent < -limit ? -limit : exponent;
}

// x * 2^exponent for x near 1 and any exponent.
FN real scaled(real x, whole exponent) {
  const whole last = within_exponent_range(exponent);
  return x * power_of_two(within_exponent_range(exponent - last)) * power_of_two(last);
}
