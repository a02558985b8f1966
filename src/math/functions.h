// Functions that C lacks or that R defines otherwise, for scalar dialects.

#define PI_REAL ((real)3.141592653589793)
#define ONE_HALF ((real)0.5)
enum { EXACT_DIGITS = SINGLE ? 7 : 15, LARGEST_DECADE = SINGLE ? 38 : 308 };

// C gives a negative base a result with more exponents than R does.
FN real power_of(real a, real b) {
  if (b == 2) return a * a;
  if (a == 1 || b == 0) return 1;
  if (a < 0 && !(is_finite(b) && b == floor(b))) return real_nan() + b;
  return pow(a + 0, b);
}

FN bool signs_differ(real rest, real b) { return (rest != 0) & ((rest < 0) != (b < 0)); }

// The rounded quotient is at most one too large, which the exact remainder then shows.
FN real floored_remainder(real a, real b) {
  const real times = floor(a / b);
  const bool is_exact = is_finite(b) && fabs(times) < power_of_two(FRACTION_BITS);
  const real rest = is_exact ? fma(-times, b, a) : fmod(a, b);
  return signs_differ(rest, b) ? rest + b : rest;
}

FN real floored_quotient(real a, real b) {
  const real times = floor(a / b);
  if (!(fabs(times) < power_of_two(FRACTION_BITS))) return times;
  return times - (real)signs_differ(is_finite(b) ? fma(-times, b, a) : a, b);
}

// Exact while the result can be, which pow() need not be.
FN real power_of_ten(int exponent) {
  real power = 1;
  for (real factor = 10; exponent > 0; exponent /= 2, factor *= factor) {
    if (exponent % 2 == 1) power *= factor;
  }
  return power;
}

// Of the two candidates, the nearer as they are represented; in a tie, the even one.
FN real to_decimals(real a, real b) {
  if (is_nan(b)) return b;
  const real decimals = floor(b + ONE_HALF), size = fabs(a);
  if (decimals == 0) return rint(a);
  if (!is_finite(a) || decimals > LARGEST_DECADE) return a;
  if (decimals < -LARGEST_DECADE) return 0;
  if (decimals + ((real)exponent_of(a) + ONE_HALF) * (real)0.3010299956639812 > EXACT_DIGITS) {
    return a;
  }
  const real power = power_of_ten((int)fabs(decimals)), scale = decimals < 0 ? 1 / power : power;
  const real steps = floor(size * scale);
  const real below = steps / scale, above = ceil(size * scale) / scale;
  const bool is_even = floor(steps / 2) == steps / 2;
  const bool goes_down = (size - below < above - size) | (is_even & (size - below == above - size));
  return copysign(goes_down ? below : above, a);
}

FN real to_digits(real a, real b) {
  if (is_nan(b)) return b;
  if (!is_finite(a) || a == 0 || b > 22) return a;
  const int shift = (int)(fmax(floor(b + ONE_HALF), (real)1) - 1 - floor(log10(fabs(a))));
  if (shift <= 0) return rint(a / power_of_ten(-shift)) * power_of_ten(-shift);
  const int most = (int)lesser(shift, LARGEST_DECADE);
  const real scale = power_of_ten(most), more = power_of_ten(shift - most);
  return rint(a * scale * more) / scale / more;
}

// Whole turns are taken off exactly, so that multiples of a quarter turn have exact results.
FN real within_half_turn(real a) { return a - 2 * rint(a / 2); }

FN real sin_of_half_turns(real a) {
  const real angle = within_half_turn(a), size = fabs(angle);
  return sin(PI_REAL * copysign(size > ONE_HALF ? 1 - size : size, angle));
}

FN real cos_of_half_turns(real a) { return sin(PI_REAL * (ONE_HALF - fabs(within_half_turn(a)))); }

FN real tan_of_half_turns(real a) {
  const real angle = a - rint(a);
  if (fabs(angle) == ONE_HALF) return real_nan();
  return fabs(4 * angle) == 1 ? 4 * angle : tan(PI_REAL * angle);
}

FN bool is_pole(real a) { return a <= 0 && a == floor(a); }

// Both reflect a negative argument, step it up to 16, and sum the asymptotic series there.
FN real digamma_of(real a) {
  if (is_pole(a)) return real_nan();
  real sum = a < 0 ? -PI_REAL * cos_of_half_turns(a) / sin_of_half_turns(a) : 0;
  real x = a < 0 ? 1 - a : a;
  for (; x < 16; x += 1) sum -= 1 / x;
  const real r = 1 / (x * x);
  const real series =
      r * ((real)1 / 12 -
           r * ((real)1 / 120 -
                r * ((real)1 / 252 - r * ((real)1 / 240 - r * ((real)1 / 132 - r * 691 / 32760)))));
  return sum + (log(x) - ONE_HALF / x - series);
}

FN real trigamma_of(real a) {
  if (is_pole(a)) return infinity();
  real sum = 0;
  real x = a < 0 ? 1 - a : a;
  for (; x < 16; x += 1) sum += 1 / (x * x);
  const real r = 1 / (x * x);
  const real series =
      r * ((real)1 / 6 -
           r * ((real)1 / 30 -
                r * ((real)1 / 42 - r * ((real)1 / 30 - r * ((real)5 / 66 - r * 691 / 2730)))));
  sum += (1 + ONE_HALF / x + series) / x;
  if (!(a < 0)) return sum;
  const real cosecant = PI_REAL / sin_of_half_turns(a);
  return cosecant * cosecant - sum;
}
