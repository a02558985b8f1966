// The exponentially weighted mean with y = alpha, as the map previous -> decay * previous + gain.
// The first value stands in for the one before it. Values must arrive, and merge, in order.

typedef struct {
  real first, decay, gain;
} ewma_state;

FN ewma_state ewma_empty(void) {
  const ewma_state s = {real_nan(), real_of(1), real_of(0)};
  return s;
}

// An infinite value never fades, although its weight underflows.
FN real faded(real value, real decay) { return is_finite(value) ? decay * value : value; }

FN ewma_state ewma_add(ewma_state s, Item item) {
  // Forming 1 - alpha would round away most digits of a small alpha.
  const real alpha = item.y, decay = fma(-alpha, s.decay, s.decay);
  const real kept = is_finite(s.gain) ? fma(-alpha, s.gain, s.gain) : s.gain;
  const real least_normal = power_of_two(whole_of(1 - EXPONENT_BIAS));
  s.first = is_nan(s.first) ? item.x : s.first;
  s.decay = item.present ? (decay < least_normal ? real_of(0) : decay) : s.decay;
  s.gain = item.present ? fma(alpha, item.x, kept) : s.gain;
  return s;
}

FN ewma_state ewma_merge(ewma_state a, ewma_state b) {
  const ewma_state s = {is_nan(a.first) ? b.first : a.first, a.decay * b.decay,
                        faded(a.gain, b.decay) + b.gain};
  return s;
}

FN ewma_state ewma_settle(ewma_state s) { return s; }

COMBINER(ewma)

FN real finish_ewma(ewma_state s, tally n) {
  return n == 0 ? real_na() : n == 1 ? s.first : faded(s.first, s.decay) + s.gain;
}
