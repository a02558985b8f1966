#ifndef GUST_MATH_STATISTICS_H
#define GUST_MATH_STATISTICS_H

// What a combiner is fed: x; -x; x and y; or x in order, with the statistic's parameter as y.
enum { X_ALONE, X_NEGATED, X_AND_Y, X_IN_ORDER };

// What comes back. A position is a row until it is stored.
enum { A_NUMBER, AN_INPUT, A_COUNT, A_POSITION, A_LOGICAL };

// What a missing value does without na.rm: spoils the result; nothing; nothing, and min_obs does
// not apply either; or spoils it unless the other values already make it true, or false.
enum { SPOILS, SKIPPED, UNHEEDED, UNLESS_TRUE, UNLESS_FALSE };

// clang-format off
//  name           combiner         finish                input       result      missing
#define GUST_STATISTICS(X) \
  X(sum,           sum,             finish_sum,           X_ALONE,    A_NUMBER,   SPOILS) \
  X(mean,          sum,             finish_mean,          X_ALONE,    A_NUMBER,   SPOILS) \
  X(prod,          product,         finish_prod,          X_ALONE,    A_NUMBER,   SPOILS) \
  X(min,           least,           finish_min,           X_ALONE,    AN_INPUT,   SPOILS) \
  X(max,           least,           finish_max,           X_NEGATED,  AN_INPUT,   SPOILS) \
  X(which_min,     least_row,       finish_row,           X_ALONE,    A_POSITION, SKIPPED) \
  X(which_max,     least_row,       finish_row,           X_NEGATED,  A_POSITION, SKIPPED) \
  X(var,           moments,         finish_var,           X_ALONE,    A_NUMBER,   SPOILS) \
  X(sd,            moments,         finish_sd,            X_ALONE,    A_NUMBER,   SPOILS) \
  X(any,           nonzero,         finish_any,           X_ALONE,    A_LOGICAL,  UNLESS_TRUE) \
  X(all,           nonzero,         finish_all,           X_ALONE,    A_LOGICAL,  UNLESS_FALSE) \
  X(count,         nonzero,         finish_count,         X_ALONE,    A_COUNT,    SPOILS) \
  X(n_obs,         nonzero,         finish_n_obs,         X_ALONE,    A_COUNT,    UNHEEDED) \
  X(cov,           comoments,       finish_cov,           X_AND_Y,    A_NUMBER,   SPOILS) \
  X(cor,           comoments,       finish_cor,           X_AND_Y,    A_NUMBER,   SPOILS) \
  X(slope,         comoments,       finish_slope,         X_AND_Y,    A_NUMBER,   SPOILS) \
  X(weighted_sum,  products,        finish_sum,           X_AND_Y,    A_NUMBER,   SPOILS) \
  X(weighted_mean, weighted,        finish_weighted_mean, X_AND_Y,    A_NUMBER,   SPOILS) \
  X(ewma,          ewma,            finish_ewma,          X_IN_ORDER, A_NUMBER,   SPOILS) \
  X(sum_of_part,   sum,             finish_sum,           X_AND_Y,    A_NUMBER,   SPOILS) \
  X(mean_of_part,  sum,             finish_mean,          X_AND_Y,    A_NUMBER,   SPOILS) \
  X(prod_re,       complex_product, finish_prod_re,       X_AND_Y,    A_NUMBER,   SPOILS) \
  X(prod_im,       complex_product, finish_prod_im,       X_AND_Y,    A_NUMBER,   SPOILS)
// clang-format on

// Where there are templates, COMBINER(c) gathers the parts of a combiner in a type.
#define GUST_COMBINER_TYPE(c)                                     \
  struct c##_combiner {                                           \
    using State = c##_state;                                      \
    FN State empty() { return c##_empty(); }                      \
    FN State add(State s, Item item) { return c##_add(s, item); } \
    FN State merge(State a, State b) { return c##_merge(a, b); }  \
    FN State settle(State s) { return c##_settle(s); }            \
  };

#endif
