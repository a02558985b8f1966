# The oracle's log-likelihood at a fit's hyperparameters, with one of them multiplied by `factor`.
nudged_likelihood <- function(model, fit, name = "variance", k = 1, factor = 1) {
  model[c("lengthscale", "variance", "noise")] <- coef(fit)[1:3]
  model[[name]][[k]] <- model[[name]][[k]] * factor
  oracle_gp(model, model$x[1, , drop = FALSE])$log_likelihood
}

test_on("the likelihood's gradient agrees with differences of the oracle", {
  withr::local_seed(1)
  shapes <- expand.grid(gp_kernels, c("radial", "product"), stringsAsFactors = FALSE)
  for (i in seq_len(nrow(shapes))) {
    n <- if (i == 1) 270 else 21
    model <- random_gp(n, 3, shapes[i, 1], shapes[i, 2], "linear")
    model$x[2, 1] <- model$x[1, 1]
    model$x[4, ] <- model$x[3, ]
    fit <- fit_of(model)
    found <- gust:::cpp_gp_likelihood(
      fit, model$lengthscale, model$y, rep(model$noise / model$variance, n), model$variance, TRUE,
      backend
    )
    slope <- function(k, name = "lengthscale") {
      at <- function(step) nudged_likelihood(model, fit, name, k, exp(step))
      (at(-1e-5) - at(1e-5)) / 2e-5
    }
    expect_values(found$by_log_lengthscale, vapply(1:3, slope, 0), 1e-6, scale = 1)
    expect_values(sum(found$by_noise) * model$noise / model$variance, slope(1, "noise"), 1e-6, 1)
  }
})

test_on("whatever is left NULL is at a maximum, and the rest is kept", {
  withr::local_seed(2)
  names <- c("lengthscale", "variance", "noise")
  model <- random_gp(40, 2)
  for (free in list(1, 2, 3, 1:2, 2:3, c(1, 3), 1:3)) {
    fit <- fit_of(model[setdiff(names(model), names[free])])
    expect_identical(coef(fit)[names[-free]], model[names[-free]])
    best <- nudged_likelihood(model, fit)
    expect_values(logLik(fit), best, 1e-8)
    for (name in names[free]) {
      for (factor in c(0.95, 1.05)) {
        expect_lt(nudged_likelihood(model, fit, name, length(model[[name]]), factor), best)
      }
    }
  }
})

test_on("the likelihood is no worse than DiceKriging's", {
  skip_if_not_installed("DiceKriging")
  withr::local_seed(3)
  x <- random_points(50, 3)
  y <- sin(7 * x[, 1]) * x[, 2] + abs(x[, 3] - 0.4)
  for (noisy in c(FALSE, TRUE)) {
    y <- y + noisy * stats::rnorm(50, sd = 0.1)
    peer <- DiceKriging::km(~1, data.frame(x), y, nugget.estim = noisy, control = list(trace = 0))
    fit <- gp_fit(x, y, form = "product", noise = if (!noisy) 0)
    expect_gt(c(logLik(fit)), peer@logLik - 1e-3)
  }
})

test_on("the scale and offset of inputs and responses do not matter", {
  withr::local_seed(4)
  x <- round(random_points(30, 2) * 1024) / 1024
  y <- round(1024 * (sin(5 * x[, 1]) + x[, 2] + stats::rnorm(30, sd = 0.05))) / 1024
  new <- round(random_points(5, 2) * 1024) / 1024
  moved <- function(x) cbind(x[, 1] * 2^-70, x[, 2] + 2^40)
  expected <- gp_predict(gp_fit(x, y), new)
  found <- gp_predict(gp_fit(moved(x), (y + 2^30) * 2^200), moved(new))
  expect_values(found$mean / 2^200 - 2^30, expected$mean, 1e-5, scale = 1)
  expect_values(found$variance / 2^400, expected$variance, 1e-4)
})

test_on("dense smooth designs, repeated rows and constant inputs just work", {
  x <- seq(0, 1, length.out = 120)
  new <- c(0.123, 0.5, 0.987)
  for (kernel in c("gaussian", "matern52")) {
    for (noise in list(NULL, 0)) {
      found <- gp_predict(gp_fit(x, sin(6 * x), kernel, noise = noise), new)
      expect_values(found$mean, sin(6 * new), 1e-4, scale = 1)
      expect_true(all(found$variance < 1e-6))
    }
  }
  twice <- rep(seq(0, 1, length.out = 15), 2)
  fit <- gp_fit(cbind(twice, 3), sin(6 * twice))
  expect_values(predict(fit, cbind(new, 3)), sin(6 * new), 0.01, scale = 1)
  expect_values(predict(gp_fit(rep(1, 4), c(1, 2, 4, 5)), 1), 3, 1e-6)
})

test_that("noise and idle inputs are found, and short lengthscales in long series", {
  withr::local_seed(5)
  x <- random_points(250, 3)
  found <- coef(gp_fit(x, sin(8 * x[, 1]) + stats::rnorm(250, sd = 0.2)))
  expect_values(found$noise, 0.04, 0.25)
  expect_gt(min(found$lengthscale[2:3]), 10 * found$lengthscale[[1]])
  expect_values(predict(gp_fit(1:400, sin(1:400 / 2)), 200.5), sin(100.25), 1e-3, scale = 1)
})

test_that("one far point does not set the lengthscale", {
  x <- c(0:20 / 20, 1e9)
  expect_values(predict(gp_fit(x, sin(6 * x)), 0.33), sin(1.98), 1e-3)
})

test_that("fitting is reproducible and leaves the random stream alone", {
  withr::local_seed(6)
  model <- random_gp(20, 2)[c("x", "y")]
  stream <- .Random.seed
  expect_identical(fit_of(model), fit_of(model))
  expect_identical(.Random.seed, stream)
})

test_on("each column of a matrix response gets its own model", {
  withr::local_seed(7)
  x <- random_points(25, 2)
  y <- cbind(u = sin(5 * x[, 1]), v = 100 * x[, 2]^2) + stats::rnorm(50, sd = 0.05)
  new <- random_points(4, 2)
  fit <- gp_fit(x, y)
  alone <- lapply(c(u = 1, v = 2), function(j) gp_fit(x, y[, j]))
  found <- gp_predict(fit, new, gp_quantities)
  for (name in gp_quantities) {
    each <- lapply(alone, function(one) gp_predict(one, new, name)[[name]])
    expect_equal(found[[name]], simplify2array(each))
  }
  expect_equal(gp_loo(fit)$mean[, "v"], gp_loo(alone$v)$mean)
  expect_equal(c(logLik(fit)), c(logLik(alone$u) + logLik(alone$v)))
  expect_equal(predict(fit_of(c(list(x = x, y = y), coef(fit)[1:3])), new), found$mean)
  expect_equal(
    predict(gp_update(fit, c(0.5, 0.5), c(v = 20, u = 1)), new)[, "v"],
    predict(gp_update(alone$v, c(0.5, 0.5), 20), new)
  )
})
