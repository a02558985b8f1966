// Covariance, correlation and slope: the moments of each side and their cross moment.

typedef struct {
  moments_state x, y;
  real cross_moment;
} comoments_state;

FN comoments_state comoments_empty(void) {
  const comoments_state s = {moments_empty(), moments_empty(), real_of(0)};
  return s;
}

FN comoments_state comoments_add(comoments_state s, Item item) {
  const real x = item.x;
  s.x = moments_add(s.x, item);
  item.x = item.y;
  s.y = moments_add(s.y, item);
  s.cross_moment =
      item.present ? fma(x - s.x.anchor, item.y - s.y.anchor, s.cross_moment) : s.cross_moment;
  return s;
}

FN real cross_moment_about(comoments_state s, real x_anchor, real y_anchor) {
  const real x_shift = s.x.anchor - x_anchor, y_shift = s.y.anchor - y_anchor;
  return fma(x_shift, fma(s.x.n, y_shift, s.y.first), fma(y_shift, s.x.first, s.cross_moment));
}

FN comoments_state comoments_merge(comoments_state a, comoments_state b) {
  comoments_state s = {moments_merge(a.x, b.x), moments_merge(a.y, b.y), a.cross_moment};
  s.cross_moment += cross_moment_about(b, s.x.anchor, s.y.anchor);
  return s;
}

FN comoments_state comoments_settle(comoments_state s) {
  comoments_state settled = {moments_settle(s.x), moments_settle(s.y), s.cross_moment};
  settled.cross_moment = cross_moment_about(s, settled.x.anchor, settled.y.anchor);
  return settled;
}

COMBINER(comoments)

// The sum of products about the means.
FN real products_of(comoments_state s, real inverse_n) {
  const real products = fma(-s.x.first, s.y.first * inverse_n, s.cross_moment);
  return is_finite(s.x.first + s.y.first) ? products : real_nan();
}

FN real finish_cov(comoments_state s, tally n) {
  const real count = to_real(n);
  return n < 2 ? real_na() : products_of(s, real_of(1) / count) / (count - real_of(1));
}

FN real finish_cor(comoments_state s, tally n) {
  const real one = real_of(1), inverse = one / to_real(n);
  const real x_squares = squares_of(s.x, inverse), y_squares = squares_of(s.y, inverse);
  // One root makes a perfect correlation exactly 1, and the scale keeps its argument in range.
  const real scale = power_of_two(-((exponent_of(x_squares) + exponent_of(y_squares)) >> 1));
  const real spread = sqrt((x_squares * scale) * (y_squares * scale));
  const real r = is_finite(spread) ? products_of(s, inverse) * scale / spread : real_nan();
  const real bounded = r > one ? one : r < -one ? -one : r;
  const real defined = x_squares == real_of(0) ? real_na() : bounded;
  return n < 2 ? real_na() : y_squares == real_of(0) ? real_na() : defined;
}

FN real finish_slope(comoments_state s, tally n) {
  const real inverse = real_of(1) / to_real(n), y_squares = squares_of(s.y, inverse);
  const real ratio = is_finite(y_squares) ? products_of(s, inverse) / y_squares : real_nan();
  const real slope = y_squares == real_of(0) ? real_na() : ratio;
  return n < 2 ? real_na() : slope;
}
