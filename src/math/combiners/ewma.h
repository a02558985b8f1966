// The exponentially weighted mean with y = alpha. `level` is that of the state's own values, as if
// the first stood in for all before it; `decay` is how much of that first guess remains. Values
// must arrive, and merge, in order. An infinite value never fades, although its weight underflows.

typedef struct {
  real first;
  DoubleWord decay, level;
} ewma_state;

FN ewma_state ewma_empty(void) {
  const ewma_state s = {real_nan(), {real_of(1), real_of(0)}, {real_of(0), real_of(0)}};
  return s;
}

// The step is taken from whichever of the old level and the value is nearer the new level, so that
// it cancels no digits, and equal values stay exactly equal.
FN DoubleWord next_level(DoubleWord level, real x, real alpha) {
  const real rise = (x - level.hi) - level.lo, kept = real_of(1) - alpha;
  const DoubleWord next = exact_sum(alpha > kept ? x : level.hi,
                                    alpha > kept ? -kept * rise : fma(alpha, rise, level.lo));
  const real plain = alpha * x + (is_finite(level.hi) ? kept * level.hi : level.hi);
  const DoubleWord either = {is_finite(rise) ? next.hi : plain,
                             is_finite(rise) ? next.lo : real_of(0)};
  return either;
}

FN ewma_state ewma_add(ewma_state s, Item item) {
  s.level.hi = is_nan(s.first) ? item.x : s.level.hi;
  s.first = is_nan(s.first) ? item.x : s.first;
  const DoubleWord level = next_level(s.level, item.x, item.y);
  s.level.hi = item.present ? level.hi : s.level.hi;
  s.level.lo = item.present ? level.lo : s.level.lo;

  // Forming 1 - alpha would round away most digits of a small alpha. Subnormal numbers are slow.
  const real alpha = item.present ? item.y : real_of(0);
  s.decay = exact_sum(s.decay.hi, fma(-alpha, s.decay.hi, s.decay.lo));
  const real negligible = power_of_two(whole_of(1 - EXPONENT_BIAS + FRACTION_BITS));
  s.decay.lo = s.decay.hi < negligible ? real_of(0) : s.decay.lo;
  s.decay.hi = s.decay.hi < negligible ? real_of(0) : s.decay.hi;
  return s;
}

FN ewma_state ewma_merge(ewma_state a, ewma_state b) {
  const real surprise = (a.level.hi - b.first) + a.level.lo;
  const real lasting = is_finite(a.level.hi) ? real_of(0) : a.level.hi;
  const real correction = is_finite(surprise) ? fma(b.decay.hi, surprise, b.level.lo) : lasting;
  const DoubleWord level = exact_sum(b.level.hi, is_nan(a.first) ? b.level.lo : correction);
  const DoubleWord decay = exact_product(a.decay.hi, b.decay.hi);
  const real decay_rest = decay.lo + (a.decay.hi * b.decay.lo + a.decay.lo * b.decay.hi);
  const ewma_state s = {
      is_nan(a.first) ? b.first : a.first,
      exact_sum(decay.hi, decay_rest),
      {is_nan(b.first) ? a.level.hi : level.hi, is_nan(b.first)       ? a.level.lo
                                                : is_finite(level.lo) ? level.lo
                                                                      : real_of(0)}};
  return s;
}

FN ewma_state ewma_settle(ewma_state s) { return s; }

COMBINER(ewma)

FN real finish_ewma(ewma_state s, tally n) { return n == 0 ? real_na() : s.level.hi; }
