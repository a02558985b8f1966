// Sums of x * y, and means of x weighted by y.

typedef sum_state products_state;

FN products_state products_empty(void) { return sum_empty(); }

FN products_state products_add(products_state s, Item item) {
  return sum_merge(
      s, exact_product(item.present ? item.x : real_of(0), item.present ? item.y : real_of(0)));
}

FN products_state products_merge(products_state a, products_state b) { return sum_merge(a, b); }
FN products_state products_settle(products_state s) { return sum_settle(s); }

COMBINER(products)

typedef struct {
  sum_state total, weight;
} weighted_state;

FN weighted_state weighted_empty(void) {
  const weighted_state s = {sum_empty(), sum_empty()};
  return s;
}

FN weighted_state weighted_add(weighted_state s, Item item) {
  // As in weighted.mean(), an infinite value with no weight counts for nothing.
  item.present = item.present & (item.y != real_of(0));
  s.total = products_add(s.total, item);
  item.x = item.y;
  s.weight = sum_add(s.weight, item);
  return s;
}

FN weighted_state weighted_merge(weighted_state a, weighted_state b) {
  const weighted_state s = {sum_merge(a.total, b.total), sum_merge(a.weight, b.weight)};
  return s;
}

FN weighted_state weighted_settle(weighted_state s) {
  const weighted_state settled = {sum_settle(s.total), sum_settle(s.weight)};
  return settled;
}

COMBINER(weighted)

FN real finish_weighted_mean(weighted_state s, tally n) {
  s = weighted_settle(s);
  const real inverse = real_of(1) / s.weight.hi;
  return is_finite(inverse) ? quotient(s.total, s.weight, inverse) : s.total.hi / s.weight.hi;
}
