for (kernel in gp_kernels) {
  test_on(paste("the", kernel, "kernel agrees with the oracle in each form and trend"), {
    withr::local_seed(1)
    for (form in c("radial", "product")) {
      for (trend in c("constant", "zero", "linear")) {
        expect_as_oracle(random_gp(sample(9:50, 1), 3, kernel, form, trend), random_points(7, 3))
      }
    }
  })

  test_on(paste("the", kernel, "kernel agrees with DiceKriging"), {
    skip_if_not_installed("DiceKriging")
    withr::local_seed(2)
    model <- random_gp(37, 3, kernel, "product", "linear", noise = stats::runif(37, 0.01, 0.1))
    new <- data.frame(random_points(11, 3))
    peer <- DiceKriging::km(
      ~., data.frame(model$x), model$y,
      covtype = c("matern5_2", "gauss", "matern3_2", "exp")[gp_kernels == kernel],
      coef.cov = model$lengthscale, coef.var = model$variance, noise.var = model$noise
    )
    expected <- DiceKriging::predict(peer, new, "UK", cov.compute = TRUE)
    found <- gp_predict(fit_of(model), new, c("mean", "variance", "covariance"))
    expect_values(found$mean, expected$mean, 1e-9, scale = 1)
    expect_values(found$variance, expected$sd^2, 1e-9, scale = 1)
    expect_values(found$covariance, expected$cov, 1e-9, scale = 1)
  })
}

test_on("any numbers of runs, points and inputs work", {
  withr::local_seed(3)
  sizes <- list(c(1, 1, 1), c(2, 17, 5), c(8, 1, 2), c(16, 33, 1), c(17, 16, 9), c(391, 263, 2))
  for (size in sizes) {
    model <- random_gp(size[[1]], size[[3]], noise = stats::runif(size[[1]], 0.01, 0.1))
    expect_as_oracle(model, random_points(size[[2]], size[[3]]))
  }
  expect_as_oracle(random_gp(75, 70, form = "product", trend = "linear"), random_points(3, 70))
  many <- random_gp(6, 2500, form = "product")
  many$lengthscale <- rep(5, 2500)
  expect_as_oracle(many, random_points(3, 2500), c("mean", "covariance"))
})

test_on("a point's results do not depend on its tile, its company or what else is asked", {
  withr::local_seed(4)
  fit <- fit_of(random_gp(300, 3, trend = "linear"))
  few <- random_points(13, 3)
  few[5, 2] <- NA
  rows <- rep_len(1:13, 30011)
  alone <- gp_predict(fit, few, gp_quantities[1:4])
  together <- gp_predict(fit, few[rows, ], gp_quantities[1:4])
  expect_identical(together$mean, alone$mean[rows])
  expect_identical(together$gradient, alone$gradient[rows, ])
  expect_values(together$variance, alone$variance[rows], scale = 1)
  expect_values(together$variance_gradient, alone$variance_gradient[rows, ], 1e-10, scale = 1)
  expect_identical(gp_predict(fit, few, c("gradient", "mean")), alone[c("gradient", "mean")])
  expect_identical(predict(fit, few), alone$mean)
})

test_that("threads and vector widths do not change a mean or a gradient", {
  withr::local_seed(5)
  new <- random_points(3001, 4)
  for (form in c("radial", "product")) {
    fit <- fit_of(random_gp(270, 4, form = form), backend = "cpu")
    ask <- function() gp_predict(fit, new, c("mean", "gradient"), backend = "cpu")
    for (bits in c(128, 256)) {
      narrow <- withr::with_options(list(gust.vector_bits = bits, gust.threads = 1), ask())
      expect_identical(narrow, ask())
    }
  }
})

test_on("rows with missing or infinite values give NA and spoil no others", {
  withr::local_seed(6)
  fit <- fit_of(random_gp(20, 2, trend = "linear"))
  new <- random_points(21, 2)
  gaps <- replace(new, c(3, 17, 21 + 9), c(NA, Inf, NaN))
  missing <- seq_len(21) %in% c(3, 17, 9)
  found <- gp_predict(fit, gaps, gp_quantities)
  expected <- lapply(gp_predict(fit, new, gp_quantities), function(x) replace(x, missing, NA))
  expected$covariance[, missing] <- NA
  expect_values(unlist(found), unlist(expected), scale = 1)
})

test_on("an interpolator passes through its runs, with no negative variance", {
  withr::local_seed(7)
  for (kernel in gp_kernels) {
    model <- random_gp(25, 3, kernel, "product", noise = 0)
    found <- gp_predict(fit_of(model), model$x, gp_quantities)
    expect_values(found$mean, model$y, 1e-7, scale = 1)
    expect_true(all(found$variance >= 0 & found$variance < 1e-9))
    expect_true(all(diag(found$covariance) >= 0))
    expect_identical(found$covariance, t(found$covariance))
    expect_true(all(is.finite(unlist(found))))
  }
})

test_on("a solve takes over from the inverse factor where that would be inaccurate", {
  withr::local_seed(15)
  x <- seq(0, 1, length.out = 300)
  new <- stats::runif(1500)
  for (noise in c(1e-5, 1e-11)) {
    model <- list(kernel = "gaussian", form = "radial", lengthscale = 0.2, variance = 1)
    root <- chol(oracle_covariance(matrix(x), matrix(x), model) + diag(noise, 300))
    expected <- function(new) {
      cross <- oracle_covariance(matrix(x), matrix(new), model)
      1 - colSums(backsolve(root, cross, transpose = TRUE)^2)
    }
    found <- gp_predict(known_gp(x, sin(x), 0.2, noise), new, c("variance", "variance_gradient"))
    expect_values(found$variance, expected(new), 0.02)
    slopes <- (expected(new + 1e-4) - expected(new - 1e-4)) / 2e-4
    expect_values(found$variance_gradient, slopes, 1, scale = 1e-10 + 1e-3 * max(abs(slopes)))
  }
})

test_on("a rough response on a close design is interpolated while rounding allows", {
  x <- (0:11) / 11
  y <- rep(c(1, -1), 6)
  expect_values(predict(known_gp(x, y, 0.27), x), y, 1e-4)
})

test_on("noise is added to variances and to the diagonal of the covariance", {
  withr::local_seed(8)
  fit <- fit_of(random_gp(10, 2, noise = 0.3))
  new <- random_points(4, 2)
  latent <- gp_predict(fit, new, c("variance", "covariance"))
  noisy <- gp_predict(fit, new, c("variance", "covariance"), include_noise = TRUE)
  expect_equal(noisy$variance, latent$variance + 0.3)
  expect_equal(noisy$covariance, latent$covariance + diag(0.3, 4))
})

test_on("device arrays give device arrays, in their own precision", {
  withr::local_seed(9)
  model <- random_gp(30, 2)
  fit <- fit_of(model, x = to_device(model$x), y = to_device(cbind(u = model$y, v = -model$y)))
  new <- matrix(c(0L, 1L, NA, 1L, 0L, 1L), 3, dimnames = list(letters[1:3], NULL))
  expected <- gp_predict(fit, new, gp_quantities)
  single <- to_device(new + 0, precision = "single")
  for (points in list(to_device(new), to_device(new + 0), single)) {
    found <- gp_predict(fit, points, gp_quantities, backend = "auto")
    expect_identical(gust_last_run()$backend, backend)
    expect_true(all(vapply(found, is_device_array, NA)))
    expect_identical(found$mean@precision, points@precision)
    tolerance <- if (points@precision == "single") 1e-6 else 1e-12
    expect_equal(lapply(found, to_host), expected, tolerance = tolerance)
  }
  expect_identical(predict(fit_of(model), to_device(c(0, 1))), predict(fit_of(model), c(0, 1)))
})

test_on("models that differ in one thing are not mistaken for each other on a device", {
  withr::local_seed(10)
  model <- random_gp(12, 2)
  new <- random_points(3, 2)
  changes <- list(list(), list(noise = 0.5), list(y = -model$y), list(x = model$x + 0.1), list())
  for (change in changes) {
    expect_as_oracle(utils::modifyList(model, change), new, c("mean", "variance"))
  }
})

test_on("a device keeps a model between calls, within a share of its memory", on = gpu_backends, {
  found <- in_new_session(bquote({
    options(gust.backend = .(backend), gust.device_memory = 8e6)
    fit_to <- function(x) gp_fit(x, sin(x), lengthscale = 9, variance = 1, noise = 0.1)
    held_after <- function(fit, new = 1) {
      gp_predict(fit, new)
      gust:::cpp_memory_in_use(.(backend))
    }
    fit <- fit_to(1:300)
    list(
      same = c(held_after(fit), held_after(fit, 1:2000)),
      others = vapply(1:12, function(shift) held_after(fit_to(1:300 + shift)), 0),
      refusal = tryCatch(fit_to(1:2500), gust_error = conditionMessage)
    )
  }))
  expect_gt(found$same[[1]], 8 * 300^2)
  expect_identical(found$same[[2]], found$same[[1]])
  expect_gt(found$others[[1]], found$same[[1]])
  expect_lt(max(found$others), 8e6 / 4)
  expect_match(found$refusal, "too small for a Gaussian process of 2500 points")
})

test_on("a device without doubles leaves it to the CPU", on = intersect(backends, "opencl"), {
  fit <- gp_fit(1:5, c(2, 3, 5, 4, 4), lengthscale = 2, variance = 1, noise = 0.1, backend = "cpu")
  withr::local_options(gust.opencl_double = FALSE)
  points <- to_device(c(1.5, 2.5), precision = "single")
  found <- predict(fit, points, backend = "auto")
  expect_true(is_device_array(found))
  expect_values(to_host(found), predict(fit, c(1.5, 2.5), backend = "cpu"), 1e-6)
  expect_refusal(predict(fit, points), "no double precision")
})

test_on("leaving one out is the same as fitting without it", {
  withr::local_seed(12)
  for (trend in c("constant", "zero", "linear")) {
    model <- random_gp(14, 2, trend = trend, noise = stats::runif(14, 0.01, 0.1))
    expected <- vapply(1:14, function(i) {
      rest <- list(x = model$x[-i, ], y = model$y[-i], noise = model$noise[-i])
      unlist(oracle_gp(utils::modifyList(model, rest), model$x[i, , drop = FALSE])[1:2])
    }, double(2))
    found <- gp_loo(fit_of(model))
    expect_values(found$mean, expected[1, ], 1e-9, scale = 1)
    expect_values(found$variance, expected[2, ] + model$noise, 1e-9)
    expect_values(gp_loo(fit_of(model), include_noise = FALSE)$variance, expected[2, ], 1e-9)
  }
  expect_identical(gp_loo(gp_fit(1, 2)), list(mean = NA_real_, variance = NA_real_))
})

test_on("adding points is the same as fitting to them all", {
  withr::local_seed(13)
  for (noise in list(0.05, stats::runif(41, 0.01, 0.1))) {
    model <- random_gp(41, 3, trend = "linear", noise = noise)
    own <- function(rows) if (length(noise) > 1) noise[rows]
    fit <- fit_of(model, x = model$x[1:19, ], y = model$y[1:19], noise = utils::head(noise, 19))
    fit <- gp_update(fit, model$x[20, ], model$y[20], own(20))
    fit <- gp_update(fit, model$x[21:41, ], model$y[21:41], own(21:41))
    expect_as_oracle(model, random_points(5, 3), fit = fit)
  }
  exact <- gp_fit(1:4, c(1, 3, 2, 0), lengthscale = 1, variance = 1, noise = 0)
  expect_values(predict(gp_update(exact, 2, 3), 1:6 / 2), predict(exact, 1:6 / 2), 1e-6, scale = 1)
  expect_equal(gp_update(exact, double(), double()), exact)
})

test_on("a saved fit predicts in a session that uses no GPU", {
  withr::local_seed(14)
  fit <- fit_of(random_gp(20, 2))
  expected <- gp_predict(fit, c(0.3, 0.6))
  expect_identical(unserialize(serialize(fit, NULL)), fit)
  found <- in_new_session(bquote(gp_predict(.(fit), c(0.3, 0.6), backend = "cpu")))
  expect_equal(found, expected)
})

test_on("a fit saved in format 1 still predicts and takes more points", {
  fit <- readRDS(test_path("fixtures", "gp-fit-1.rds"))
  model <- list(
    x = cbind(c(0, 1, 0, 1, 0.5), c(0, 0, 1, 1, 0.2)), y = c(0, 3, -1, 2, 1), kernel = "matern52",
    form = "radial", trend = "linear", lengthscale = c(1, 2), variance = 3, noise = 0.01
  )
  new <- cbind(c(0.3, 0.9, 2), c(0.6, 0.1, 0))
  expect_as_oracle(model, new, fit = fit)
  model[c("x", "y")] <- list(rbind(model$x, c(2, 2)), c(model$y, 5))
  expect_as_oracle(model, new, fit = gp_update(fit, c(b = 2, a = 2), 5))
})
