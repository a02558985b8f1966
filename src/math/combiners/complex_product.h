// Products of x + iy, scaled like those of product.h by their larger part.

typedef struct {
  real re, im;
  whole exponent;
} complex_product_state;

FN complex_product_state complex_product_of(real re, real im, whole exponent) {
  const whole excess = exponent_of(fabs(re) > fabs(im) ? re : im);
  const real scale = power_of_two(-excess);
  const complex_product_state s = {re * scale, im * scale, exponent + excess};
  return s;
}

FN complex_product_state complex_product_empty(void) {
  return complex_product_of(real_of(1), real_of(0), whole_of(0));
}

FN complex_product_state complex_product_merge(complex_product_state a, complex_product_state b) {
  return complex_product_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re,
                            a.exponent + b.exponent);
}

FN complex_product_state complex_product_add(complex_product_state s, Item item) {
  return complex_product_merge(
      s, complex_product_of(item.present ? item.x : real_of(1), item.present ? item.y : real_of(0),
                            whole_of(0)));
}

FN complex_product_state complex_product_settle(complex_product_state s) { return s; }

COMBINER(complex_product)

FN real finish_prod_re(complex_product_state s, tally n) { return scaled(s.re, s.exponent); }
FN real finish_prod_im(complex_product_state s, tally n) { return scaled(s.im, s.exponent); }
