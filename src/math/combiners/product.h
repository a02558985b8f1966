// Products, as mantissa * 2^exponent so that nothing overflows or underflows on the way.

typedef struct {
  real mantissa;
  whole exponent;
} product_state;

FN product_state product_of(real mantissa, whole exponent) {
  const whole excess = exponent_of(mantissa);
  const product_state s = {mantissa * power_of_two(-excess), exponent + excess};
  return s;
}

FN product_state product_empty(void) { return product_of(real_of(1), whole_of(0)); }

FN product_state product_merge(product_state a, product_state b) {
  return product_of(a.mantissa * b.mantissa, a.exponent + b.exponent);
}

FN product_state product_add(product_state s, Item item) {
  return product_merge(s, product_of(item.present ? item.x : real_of(1), whole_of(0)));
}

FN product_state product_settle(product_state s) { return s; }

COMBINER(product)

FN real finish_prod(product_state s, tally n) { return scaled(s.mantissa, s.exponent); }
