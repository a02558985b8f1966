runs <- data.frame(a = c(1, 4, 2, 8, 5, 7, 3, 6), b = c(3L, 1L, 4L, 1L, 5L, 9L, 2L, 6L))
runs$y <- sin(runs$a) + runs$b / 4
new <- data.frame(note = "x", b = c(2, 7, 4), a = c(2.5, 6.5, 4.5), row.names = c("p", "q", "r"))
fixed <- function(...) gp_fit(..., lengthscale = 2, variance = 1, noise = 0.01)
fit <- fixed(y ~ a + b, runs)

test_that("formulas, data frames and matrices give the same model", {
  expected <- predict(fixed(cbind(runs$a, runs$b), runs$y), cbind(new$a, new$b))
  expect_identical(predict(fit, new), stats::setNames(expected, c("p", "q", "r")))
  others <- list(
    fixed(runs[1:2], runs$y), fixed(y ~ ., runs), fixed(formula = y ~ a + b, data = runs),
    fixed(y ~ . - id, cbind(runs, id = "z")), fixed(y ~ a + b, as.matrix(runs)),
    with(runs, fixed(y ~ a + b))
  )
  for (other in others) expect_identical(predict(other, new), predict(fit, new))
  expect_identical(predict(fit, c(b = 2, a = 2.5)), expected[[1]])
  expect_identical(predict(fit), predict(fit, runs))
  expect_identical(dim(predict(fixed(cbind(y, z = -y) ~ a + b, runs), new)), c(3L, 2L))
})

test_that("a formula's transformations are applied to new data", {
  power <- 2
  transformed <- fixed(y ~ log(a) + scale(b^power), runs)
  by_hand <- function(x) cbind(log(x$a), (x$b^2 - mean(runs$b^2)) / sd(runs$b^2))
  expected <- predict(fixed(by_hand(runs), runs$y), by_hand(new))
  expect_equal(unname(predict(transformed, new)), expected)
  expect_equal(predict(transformed, c(2.5, 2)), expected[[1]])
  expect_equal(unname(gp_update(transformed, new, 1:3)$x[9:11, ]), by_hand(new))
  x <- by_hand(runs)
  expect_equal(predict(fixed(runs$y ~ x[, 1] + x[, 2]), by_hand(new)), expected)
  expect_refusal(predict(transformed, new["a"]), "lacks \"b\"")
})

test_that("named lengthscales are matched to the inputs", {
  named <- gp_fit(y ~ a + b, runs, lengthscale = c(b = 3, a = 1))
  expect_identical(coef(named)$lengthscale, c(a = 1, b = 3))
})

test_on("results have names and shapes, also with no rows", {
  found <- gp_predict(fit, new, gp_quantities)
  expect_named(found, gp_quantities)
  expect_identical(dimnames(found$gradient), list(c("p", "q", "r"), c("a", "b")))
  expect_identical(dimnames(found$covariance), list(c("p", "q", "r"), c("p", "q", "r")))
  none <- gp_predict(fit, matrix(0, 0, 2), gp_quantities)
  expect_identical(none$mean, double())
  expect_identical(dim(none$gradient), c(0L, 2L))
  expect_identical(dim(none$covariance), c(0L, 0L))
})

test_that("predict() gives standard errors and intervals as lm() does", {
  found <- gp_predict(fit, new)
  full <- predict(fit, new, se.fit = TRUE, interval = "prediction", level = 0.9)
  expect_named(full, c("fit", "se.fit", "df", "residual.scale"))
  expect_equal(full$se.fit, sqrt(found$variance))
  expect_equal(full$fit[, "lwr"], qnorm(0.05, found$mean, sqrt(found$variance + 0.01)))
  band <- predict(fit, new, interval = "confidence")
  expect_equal(band[, "upr"], qnorm(0.975, found$mean, sqrt(found$variance)))
  both <- fixed(runs[1:2], cbind(z = 0, y = runs$y))
  expect_equal(predict(both, new, interval = "confidence")[, , "y"], band)
  on_device <- to_device(as.matrix(new[2:3]), "cpu")
  expect_equal(to_host(predict(fit, on_device, interval = "confidence")), band)
})

test_on("simulate() draws from the posterior", {
  withr::local_seed(1)
  stream <- .Random.seed
  points <- rbind(c(2.5, 2), c(3, 3), c(2.5, 2), c(NA, 1))
  draws <- simulate(fit, 20000, seed = 2, newdata = points)
  expect_identical(.Random.seed, stream)
  expect_identical(simulate(fit, 20000, seed = 2, newdata = points), draws)
  expected <- gp_predict(fit, points[1:3, ], c("mean", "covariance"))
  expect_values(rowMeans(draws)[1:3], expected$mean, 0.01, scale = 1)
  expect_values(cov(t(draws[1:3, ])), expected$covariance, 0.05, scale = max(expected$covariance))
  expect_values(draws[1, ], draws[3, ], 1e-6, scale = 1)
  expect_true(all(is.na(draws[4, ])))
  exact <- gp_fit(1:3, c(1, 3, 2), lengthscale = 1, variance = 1, noise = 0)
  expect_values(simulate(exact, 2), rep(c(1, 3, 2), 2), 1e-6)
  expect_identical(dim(simulate(fixed(runs[1:2], runs[2:3]), 5, newdata = c(1, 1))), c(1L, 5L, 2L))
})

test_that("fits print, summarise and count their parameters", {
  expect_output(print(fit), "8 points, 2 inputs.*lengthscale a +2\n.*noise +0.01\n")
  expect_false(any(grepl("jitter", capture.output(fit))))
  expect_output(print(gp_fit(c(0, 0, 1), c(1, 1, 2), noise = 0)), "jitter")
  expect_output(print(summary(fixed(runs[1:2], runs[2:3]))), "2 outputs.*coverage")
  expect_equal(summary(fit)$loo[, "rmse"], sqrt(mean((runs$y - gp_loo(fit)$mean)^2)))
  expect_named(coef(fit), c("lengthscale", "variance", "noise", "trend"))
  expect_equal(attr(logLik(gp_fit(y ~ ., runs, trend = "linear", noise = 0)), "df"), 6)
})

test_that("plot() shows the band for one input, and diagnostics for more", {
  withr::local_pdf(NULL)
  plot(fixed(y ~ a, runs), main = "A title", xlim = c(0, 20))
  expect_equal(par("usr")[1:2], c(-0.8, 20.8))
  expect_invisible(plot(fixed(runs[1:2], runs[2:3]), output = "y"))
  expect_identical(par("mfrow"), c(1L, 1L))
  expect_refusal(plot(fit, output = 2), "`output` must be")
})

test_that("a long prediction reports its progress", {
  done <- double()
  report <- function(share) done <<- c(done, share)
  gust:::cpp_gp_predict(fit, matrix(0, 1e6, 2), "variance", 0, report, "cpu")
  expect_gt(length(done), 1)
  expect_false(is.unsorted(c(0, done, 1), strictly = TRUE))
})

test_that("bad input is refused with its cause", {
  x <- as.matrix(runs[1:2])
  expect_refusal(gp_fit(), "`x` must be given")
  expect_refusal(gp_fit(x), "`y` must be given")
  expect_refusal(gp_fit(x, 1:7), "each of the 8 points of `x`, not 7")
  expect_refusal(gp_fit(replace(x, 11, NA), runs$y), "row 3 of column `b` is NA")
  expect_refusal(gp_fit(x, replace(runs$y, 2, Inf)), "`y` must hold only finite")
  expect_refusal(gp_fit(x, runs$y * 1e200), "Rescale")
  expect_refusal(gp_fit(x, runs$y, lengthscale = c(1, -1)), "`lengthscale` must be finite and pos")
  expect_refusal(gp_fit(x, runs$y, lengthscale = 1:3), "one per input \\(2\\)")
  expect_refusal(gp_fit(x, runs$y, lengthscale = 1e-320), "overflow")
  expect_refusal(gp_fit(x, runs$y, variance = 0), "`variance` must be finite and positive")
  expect_refusal(gp_fit(x, runs$y, noise = -1), "`noise` must be finite and not negative")
  expect_refusal(gp_fit(x, runs$y, noise = 1:2), "one per point \\(8\\)")
  expect_refusal(gp_fit(x, runs$y, kernel = "cubic"), "`kernel` must be one of")
  expect_refusal(gp_fit(x, runs$y, nose = 1), "Did you mean `noise`")
  expect_refusal(gp_fit(cbind(x, 1), runs$y, trend = "linear"), "no input that is constant")
  expect_refusal(gp_fit(y ~ a * b, runs), "must only list inputs")
  expect_refusal(gp_fit(y ~ y + a, runs), "response among its inputs")
  expect_refusal(gp_fit(x * 1e-310, runs$y), "Each input must vary")
  expect_refusal(gp_fit(~a, runs), "must have a response")
  expect_refusal(gp_fit(y ~ a + absent, runs), "absent")
  expect_refusal(gp_fit(y ~ a + f, cbind(runs, f = factor(1:8))), "Column `f` of `data`")
  expect_refusal(gp_fit(y ~ a, replace(runs, "y", NA)), "column `y` is NA")

  expect_refusal(gp_predict(runs, new), "a fit from gp_fit")
  expect_refusal(gp_predict(fit), "`newdata` must be given")
  expect_refusal(gp_predict(fit, new[1:2]), "lacks \"a\"")
  expect_refusal(gp_predict(fit, 1:3), "must have 2 values, not 3")
  expect_refusal(gp_predict(fit, new, "sd"), "`what` must be any of")
  expect_refusal(predict(fit, new_data = new), "Did you mean `newdata`")
  expect_refusal(predict(fit, new, interval = "confidence", level = 95), "`level`")
  expect_refusal(gp_update(fit, new, 1:2), "each of the 3 points")
  expect_refusal(gp_update(fit, new, 1:3, noise = 1), "must not be given")
  uneven <- gp_fit(x, runs$y, noise = 1:8 / 100)
  expect_refusal(gp_update(uneven, new, 1:3), "`noise` must be given")
  expect_refusal(gp_predict(uneven, new, include_noise = TRUE), "one per training point")
})

test_that("what cannot fit in memory is refused with its size", {
  skip_on_os("windows")
  expect_refusal(gp_fit(seq_len(2e6), double(2e6)), "32000.0 GB")
  expect_refusal(gp_predict(fit, matrix(0, 2e6, 2), "covariance"), "joint covariance.*32000.0 GB")
})

test_that("a damaged fit, or one from a later release, is refused", {
  with_element <- function(path, value) {
    damaged <- fit
    if (length(path) == 2) damaged$outputs[[1]][[path[[2]]]] <- value else damaged[[path]] <- value
    damaged
  }
  expect_refusal(predict(with_element("version", 2L), new), "later release")
  for (name in c("version", "x", "y", "centre", "kernel", "form", "trend", "outputs")) {
    for (value in list(NULL, "a", 1:5)) {
      expect_refusal(predict(with_element(name, value), new), "damaged")
    }
  }
  for (name in c("lengthscale", "variance", "noise", "level", "weights", "factor")) {
    for (value in list(NULL, "a", NA_real_, double(3))) {
      expect_refusal(gp_predict(with_element(c("outputs", name), value), new), "damaged")
    }
  }
})
