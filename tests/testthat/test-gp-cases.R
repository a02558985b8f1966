# Inputs of the kinds that Gaussian-process libraries get wrong.

# The figures are those of mogp-emulator's own test of its prediction kernels.
case(
  "a published mean, variance and gradient",
  unlist(gp_predict(
    known_gp(rbind(c(1, 2, 3), c(2, 4, 1), c(4, 2, 2)), c(2, 3, 4), 1), rbind(c(1, 3, 2)),
    what = c("mean", "variance", "gradient")
  )),
  c(1.395386477054048, 0.816675395381421, 0.734710109991092, -0.085830402431517, 0.059186378204909),
  tolerance = 1e-9
)
case(
  "small variances on a crowded design",
  gp_predict(known_gp((0:11) / 11, sin(3 * (0:11) / 11), 0.7, 1e-10), c(0.05, 0.5, 0.8))$variance,
  c(1.290361208459e-10, 4.655885644193e-11, 6.365750814923e-11),
  tolerance = 1e-3
)
case(
  "a repeated run",
  predict(known_gp(c(0, 0, 0.3, 0.7, 1), c(1, 1, 2, 0, -1), 0.3), c(0.15, 0.5)),
  c(1.703693549953, 1.319055593184),
  tolerance = 1e-6
)
case(
  "a repeated run with another response counts as their mean",
  predict(known_gp(c(0, 0, 0.3, 0.7, 1), c(0.5, 1.5, 2, 0, -1), 0.3), c(0.15, 0.5)),
  c(1.703693549953, 1.319055593184),
  tolerance = 1e-6
)
case(
  "the gradient at a training point",
  gp_predict(known_gp(c(0, 1, 2.5), c(1, 3, 2), 1, kernel = "matern52"), 1, "gradient")$gradient,
  0.8271465153951,
  tolerance = 1e-9
)
case(
  "the layout of the gradient",
  t(gp_predict(
    known_gp(cbind(c(0, 1, 0, 2), c(0, 0, 1, 2)), 1:4, c(1, 2)),
    cbind(c(0.5, 1, 1.5), c(0.25, 1, 0.5)), "gradient"
  )$gradient),
  c(0.9392978985, 2.069038918, 0.3894998280, 1.327452045, 0.2138248651, 1.424442464),
  tolerance = 1e-7
)
case(
  "columns in another order",
  predict(
    known_gp(cbind(a = c(0, 1, 0, 1, 0.5), b = c(0, 0, 1, 1, 0.2)), c(0, 3, -1, 2, 1), 1, 0.01),
    cbind(b = 0.1, a = 0.9)
  ),
  2.57740598612,
  tolerance = 1e-9
)
case(
  "noise in the variance",
  unlist(gp_predict(known_gp(0:2, c(1, 3, 2), 1, 0.25), 1, include_noise = TRUE)),
  c(2.413497868669, 0.4130609834948),
  tolerance = 1e-9
)
case("a constant response", predict(gp_fit(0:4, rep(3, 5)), c(0.5, 2.5)), c(3, 3))
case("a response of zeros", predict(gp_fit(0:4, double(5), trend = "zero"), 0.5), 0)
case("a response on its trend", predict(gp_fit(0:4, 2 * 0:4, trend = "linear"), 7.5), 15)
case("one training point", predict(gp_fit(2, 7), c(2, 5)), c(7, 7))
case(
  "points far beyond the design",
  unlist(gp_predict(known_gp(0:2, 1:3, 1, kernel = "matern52"), c(1e4, -1e300), gp_quantities[-5])),
  c(0, 0, 1, 1, 0, 0, 0, 0)
)
case(
  "a correlation over its whole range",
  predict(known_gp(0, 1, 1, kernel = "exponential"), seq(0, 340, by = 0.0625)),
  exp(-seq(0, 340, by = 0.0625)),
  tolerance = 4e-16
)
