// Variance, from moments about an anchor among the values. Differences from the anchor are exact
// for values close together however far from zero, and are all 0 for equal values.

typedef struct {
  real n, anchor, first, second;
} moments_state;

FN moments_state moments_empty(void) {
  const moments_state s = {real_of(0), real_of(0), real_of(0), real_of(0)};
  return s;
}

FN moments_state moments_add(moments_state s, Item item) {
  const real x = item.present ? item.x : s.anchor;
  s.anchor = s.n == real_of(0) ? x : s.anchor;
  const real deviation = x - s.anchor;
  s.n += item.present ? real_of(1) : real_of(0);
  s.first += deviation;
  s.second = fma(deviation, deviation, s.second);
  return s;
}

FN moments_state moments_about(moments_state s, real anchor) {
  const real shift = s.anchor - anchor, first = fma(s.n, shift, s.first);
  const moments_state moved = {s.n, anchor, first, fma(shift, s.first + first, s.second)};
  return moved;
}

FN real common_anchor(moments_state a, moments_state b) {
  return a.n == real_of(0) ? b.anchor : a.anchor;
}

FN moments_state moments_merge(moments_state a, moments_state b) {
  b = moments_about(b, common_anchor(a, b));
  const moments_state s = {a.n + b.n, b.anchor, a.first + b.first, a.second + b.second};
  return s;
}

FN real centre_of(moments_state s) {
  return s.n == real_of(0) ? s.anchor : s.anchor + s.first / s.n;
}

// Moving the anchor to the mean keeps an outlier from costing digits for the rest of a series.
FN moments_state moments_settle(moments_state s) { return moments_about(s, centre_of(s)); }

COMBINER(moments)

// The sum of squares about the mean: NaN with an infinite value, Inf if only the squares overflow.
FN real squares_of(moments_state s, real inverse_n) {
  const real squares = fma(-s.first, s.first * inverse_n, s.second);
  const real overflowed = is_finite(s.first) ? infinity() : real_nan();
  return is_finite(s.second) ? (squares <= real_of(0) ? real_of(0) : squares) : overflowed;
}

FN real variance_of(moments_state s, tally n) {
  // One division serves for both n and n - 1.
  const real count = to_real(n), fewer = count - real_of(1);
  const real inverse = real_of(1) / (count * fewer);
  return squares_of(s, inverse * fewer) * (inverse * count);
}

FN real finish_var(moments_state s, tally n) { return n < 2 ? real_na() : variance_of(s, n); }
FN real finish_sd(moments_state s, tally n) { return n < 2 ? real_na() : sqrt(variance_of(s, n)); }
