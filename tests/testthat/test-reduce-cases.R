# Inputs of the kinds that array libraries get wrong.

case(
  "which_min_nan",
  reduce_which_min(cbind(c(NaN, 4, -2, 7), c(3, NaN, 8, 1)), along = 1),
  c(3, 4)
)
case(
  "max_nan_position",
  reduce_max(cbind(c(NaN, 1, 2), c(1, NaN, 2), c(1, 2, NaN), c(NaN, NaN, NaN)), along = 1),
  c(NaN, NaN, NaN, NaN)
)
case("which_ties", reduce_which_min(cbind(c(5, 1, 5, 1, 1), rep(2, 5)), along = 1), c(2, 1))
case(
  "int_sum",
  reduce_sum(cbind(c(2000000000L, 2000000000L, 5L), 1:3), along = 1),
  c(4000000005, 6)
)
case("int_na_mean", reduce_mean(cbind(c(4L, NA, 6L), 1:3), along = 1), c(NA, 2))
case("integer64", reduce_sum(bit64::as.integer64(c(5e+09, -7e+09, 4))), -1999999996)
case(
  "prod_overflow",
  reduce_prod(
    cbind(
      c(1e+200, 1e+200, 1e+200, 1e+200, 1e-200, 1e-200, 1e-200, 1e-200),
      c(1e-200, 1e-200, 1e-200, 1e-200, 1e+200, 1e+200, 1e+200, 1e+200)
    ),
    along = 1
  ),
  c(0.9999999999999998, 0.9999999999999998)
)
case(
  "sum_cancel",
  reduce_sum(cbind(c(1e+17, 1, 1, 1, -1e+17), c(1e+25, 1, 1, 1, -1e+25)), along = 1),
  c(3, 3)
)
case(
  "all_kleene",
  reduce_all(cbind(c(TRUE, NA, FALSE), c(TRUE, NA, TRUE), c(TRUE, TRUE, TRUE)), along = 1),
  c(FALSE, NA, TRUE)
)
case("all_na_sum", reduce_sum(cbind(c(NA, NA), c(2, NA)), along = 1, na.rm = TRUE), c(0, 2))
case("scan_sum_inf", cumulative_sum(c(1e+308, 1e+308, 5, 1e-300, 7)), c(1e+308, Inf, Inf, Inf, Inf))
case(
  "scan_int_sum",
  cumulative_sum(c(2000000000L, 2000000000L, -2000000000L)),
  c(2e+09, 4e+09, 2e+09)
)
case(
  "substitute_in_sum",
  reduce_sum(cbind(c(1, NaN, 3), c(NA, NA, 2)), along = 1, na_value = 10),
  c(14, 22)
)
case(
  "substitute_in_product",
  reduce_prod(cbind(c(2, NaN, 3), c(NA, 5, 2)), along = 2, na_value = 4),
  c(8, 20, 6)
)
case("only_input_is_substituted", reduce_sum(c(Inf, -Inf, rep(1, 1e5)), na_value = 0), NaN)
case(
  "middle_of_four_dimensions",
  reduce_sum(array(1:24, c(2, 3, 2, 2)), along = 2),
  c(9, 12, 27, 30, 45, 48, 63, 66)
)
case(
  "exclusive_scan_of_rows",
  cumulative_sum(rbind(c(1, 2, 3), c(4, 5, 6)), along = 2, exclusive = TRUE),
  c(0, 0, 1, 4, 3, 9)
)
