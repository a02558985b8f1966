// Sums and means, carried in double words.

typedef DoubleWord sum_state;

FN sum_state sum_empty(void) {
  const sum_state s = {real_of(0), real_of(0)};
  return s;
}

FN sum_state sum_add(sum_state s, Item item) {
  sum_state next = exact_sum(s.hi, item.present ? item.x : real_of(0));
  next.lo += s.lo;
  return next;
}

FN sum_state sum_merge(sum_state a, sum_state b) {
  sum_state s = exact_sum(a.hi, b.hi);
  s.lo += a.lo + b.lo;
  return s;
}

FN sum_state sum_settle(sum_state s) {
  return exact_sum(s.hi, is_finite(s.lo) ? s.lo : real_of(0));
}

COMBINER(sum)

FN real finish_sum(sum_state s, tally n) { return rounded(s); }

FN real finish_mean(sum_state s, tally n) {
  const DoubleWord count = {to_real(n), rounding_of(n)};
  return quotient(s, count, real_of(1) / count.hi);
}
