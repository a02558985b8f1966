# Inputs of the kinds that rolling libraries get wrong.

case(
  "drift_fill_value",
  moving_mean(c(20.1, 20.4, 9.96921e+36, 20.2, 20.7, 20.5, 20.9, 21.3), 3),
  c(
    NA,
    NA,
    3.3230699999999996e+36,
    3.3230699999999996e+36,
    3.3230699999999996e+36,
    20.466666666666665,
    20.7,
    20.9
  )
)
case(
  "drift_1e15",
  moving_sum(c(0.11, 1e+15, 0.23, 0.37, 0.41, 0.59, 0.67), 3),
  c(NA, NA, 1000000000000000.4, 1000000000000000.6, 1.01, 1.3699999999999999, 1.67)
)
case(
  "zeros_after_values",
  moving_sum(c(98765432.1, 0.07, 1234.56, 0.003, rep(0, 5)), 3),
  c(NA, NA, 98766666.72999999, 1234.633, 1234.5629999999999, 0.003, 0, 0, 0)
)
case(
  "drift_time_window",
  moving_sum(c(5e+12, 0.0011, 0.0013, 0.0017, 0.0019, 0.0023), 3, index = c(1, 2, 5, 6, 7, 11)),
  c(5e+12, 5000000000000.001, 0.0013, 0.003, 0.0049, 0.0023)
)
case("inf_leaves", moving_mean(c(2, 4, Inf, 6, 8, 10, 12), 2), c(NA, 3, Inf, Inf, 7, 9, 11))
case("inf_both_signs", moving_sum(c(1, Inf, -Inf, 2, 3, 4, 5), 2), c(NA, Inf, NaN, -Inf, 5, 7, 9))
case(
  "sd_after_spike",
  moving_sd(c(0.52, 3e+09, 0.61, 0.48, 0.55, 0.71, 0.43), 3),
  c(
    NA,
    NA,
    1732050807.2426744,
    1732050807.2542214,
    0.06506407098647712,
    0.11789826122551594,
    0.14047538337136983
  )
)
case(
  "constant_var",
  moving_var(c(101.3, 103.6, 102, rep(100.1, 5)), 3),
  c(NA, NA, 1.3899999999999955, 3.0700000000000007, 1.2033333333333405, 0, 0, 0)
)
case(
  "var_big_offset",
  moving_var(
    c(
      1700000000.125,
      1700000000.5,
      1700000000.25,
      1700000000.875,
      1700000000.375,
      1700000000.625,
      1700000000.75
    ),
    3
  ),
  c(NA, NA, 0.036458333333333336, 0.09895833333333333, 0.109375, 0.0625, 0.036458333333333336),
  tolerance = 1e-06
)
case(
  "sd_tiny_scale",
  moving_sd(c(3e-12, 1e-12, 4e-12, 1e-12, 5e-12, 9e-12, 2e-12), 3),
  c(
    NA,
    NA,
    1.5275252316519467e-12,
    1.7320508075688772e-12,
    2.0816659994661325e-12,
    4e-12,
    3.511884584284246e-12
  )
)
case(
  "cor_constant",
  moving_cor(c(4.7, 1.3, 8.9, rep(2.1, 5)), c(0.3, 0.9, 0.2, 0.8, 0.1, 0.7, 0.4, 0.6), 3),
  c(NA, NA, -0.899643830072767, -0.9993330397966799, -0.3812464258315117, NA, NA, NA)
)
case("prod_zero", moving_prod(c(3, 5, 0, 7, 2, 4), 2), c(NA, 15, 0, 0, 14, 8))
case("width_gt_length", moving_mean(c(4, 8, 15), 5), c(NA, NA, NA))
case("width_one", moving_mean(c(0.1, 1e+17, 0.3, 0.7), 1), c(0.1, 1e+17, 0.3, 0.7))
case(
  "even_centre",
  moving_sum(c(1, 2, 4, 8, 16, 32, 64), 4, align = "center"),
  c(NA, 15, 30, 60, 120, NA, NA)
)
case(
  "centre_partial",
  moving_mean(c(1, 2, 4, 8, 16, 32), 3, align = "center", edges = "partial"),
  c(1.5, 2.3333333333333335, 4.666666666666667, 9.333333333333334, 18.666666666666668, 24)
)
case("na_stays_local", moving_mean(c(1, 2, NA, 4, 5, 6, 7), 2), c(NA, 1.5, NA, NA, 4.5, 5.5, 6.5))
case("all_na_max", moving_max(c(7, NA, NA, NA, 2, 9), 2, na.rm = TRUE), c(NA, 7, NA, NA, 2, 9))
case(
  "median_na_rm",
  moving_median(c(9, NA, 2, NA, 7, 4, NA, 1), 4, na.rm = TRUE),
  c(NA, NA, NA, 5.5, 4.5, 4, 5.5, 4)
)
case(
  "expanding_leading_na",
  moving_mean(c(NA, NA, 6, 2, 10), Inf, na.rm = TRUE),
  c(NA, NA, 6, 4, 6)
)
case("max_all_negative", moving_max(c(-5, -Inf, -Inf, -3, -8), 2), c(NA, -5, -Inf, -3, -3))
case(
  "weighted_mean_na",
  moving_mean(c(6, 6, NA, 6, 6, 6), 3, na.rm = TRUE, weights = c(1, 2, 5)),
  c(NA, NA, 6, 6, 6, 6)
)
case(
  "integer64_mean",
  moving_mean(bit64::as.integer64(c(5e+09, -7e+09, 9e+09, 3e+09)), 2),
  c(NA, -1e+09, 1e+09, 6e+09)
)
case(
  "tied_timestamps",
  moving_sum(c(1, 2, 4, 8, 16), 2, index = c(1, 2, 2, 3, 6)),
  c(1, 7, 7, 14, 16)
)
case(
  "centred_mean_of_positions",
  moving_mean(0:49, 11, align = "center", edges = "partial")[c(1, 2, 6, 45, 50)],
  c(2.5, 3, 5, 44, 46.5)
)
case("complete_windows_only", moving_mean(c(1, 2, 4, 8, 16), 2, edges = "drop"), c(1.5, 3, 6, 12))
case("flat_mean_is_exact", moving_mean(c(7.7, rep(0.1, 9)), 3)[4:10], rep(0.1, 7), tolerance = 0)
case("na_wins_over_nan", moving_sum(c(NaN, NA, 1, NA, NaN, 2, 3), 2), c(NA, NA, NA, NA, NA, NaN, 5))
case(
  "single_precision_late_in_a_long_series",
  tail(
    to_host(moving_mean(to_device(rep(c(1000.25, 1000.5, 1001.5), 1e7), precision = "single"), 3)),
    2
  ),
  c(1000.75, 1000.75),
  tolerance = 1.2e-7
)
case("blocks", moving_sum(1:8, 3, step = 3), c(6, 15))
