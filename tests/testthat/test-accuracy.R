ulp <- 2^-52
float_ulp <- 2^-23

test_on("values that have left a window leave no trace, wherever they were", {
  withr::local_seed(1)
  x <- stats::runif(60001)
  spikes <- c(1, 255, 2048, 3840, 16385, 31001)
  spoilt <- replace(x, spikes, c(1e300, -1e20, Inf, NA, NaN, 1e15))
  for (width in c(3, 100, 2500)) {
    clear <- setdiff(width:length(x), outer(spikes, seq_len(width) - 1, `+`))
    for (fun in c(moving_mean, moving_sd)) {
      expect_true(identical(fun(spoilt, width)[clear], fun(x, width)[clear]))
      timed <- function(x) fun(x, width, index = seq_along(x))[clear]
      expect_true(identical(timed(spoilt), timed(x)))
    }
  }
})

test_on("sums and means are within an ulp when terms cancel", {
  withr::local_seed(2)
  # Each half sums exactly, and their total needs more than 53 bits on the way.
  n <- 2e5
  coarse <- rep(c(1, -1), n / 2) * 2^22
  fine <- sample.int(2^30, n, replace = TRUE) * 2^-30
  x <- coarse + fine
  running <- c(0, cumsum(fine))
  expect_values(reduce_sum(x), sum(fine), ulp)
  expect_values(reduce_mean(to_device(x)), sum(fine) / n, ulp)
  expect_values(cumulative_sum(sort(x))[n], sum(fine), ulp)
  for (width in c(2, 1000, 50000)) {
    exact <- running[-seq_len(width)] - running[seq_len(n - width + 1)]
    expect_values(moving_mean(x, width, edges = "drop"), exact / width, ulp)
  }
})

test_on("equal values have exactly their mean and no variance", {
  for (value in c(0.1, -1e-300, 1e12 + 1 / 3)) {
    x <- rep(value, 30011)
    for (width in c(3, 777, 9000)) {
      expect_values(unique(moving_mean(x, width, edges = "partial")), value, 0)
      expect_values(unique(moving_var(x, width, edges = "drop")), 0, 0)
    }
    expect_values(unique(cumulative_mean(x)), value, 0)
    expect_values(c(reduce_mean(x), reduce_var(x)), c(value, 0), 0)
  }
})

test_on("variances stay accurate far from zero and after an outlier", {
  withr::local_seed(3)
  x <- round(1024 * stats::rnorm(1e5)) / 1024
  expect_values(reduce_var(x + 1e12), stats::var(x), 1e-12)
  expect_values(moving_var(x + 1e12, 50), moving_var(x, 50), 1e-12)
  expect_values(cumulative_var(x + 1e12)[-(1:9)], cumulative_var(x)[-(1:9)], 1e-12)
  expect_values(moving_cor(x + 1e12, rev(x) - 1e10, 50), moving_cor(x, rev(x), 50), 1e-11, 1)
  expect_values(reduce_var(c(1e9, x)), stats::var(c(1e9, x)), 1e-11)
})

test_on("products do not overflow or underflow on the way", {
  x <- rep(c(2^900, 2^-900), each = 5000)
  expect_values(reduce_prod(x), 1, 0)
  expect_values(cumulative_prod(x)[c(1, 2, 9999, 10000)], c(2^900, Inf, 2^900, 1), 0)
  expect_values(moving_prod(x, 4)[5001:5003], c(Inf, 1, 0), 0)
  expect_values(reduce_prod(c(2^-1074, 2^1000, 2^74)), 1, 0)
})

test_on("single precision does not drift over 1e8 values", {
  skip_on_cran()
  pattern <- c(1000.25, 1000.5, 1001.5, 999.125, 1002.0625)
  x <- to_device(rep(pattern, 2e7), precision = "single")
  for (width in c(5, 1000, 1e6)) {
    means <- moving_mean(x, width, edges = "drop")
    expect_values(c(reduce_min(means), reduce_max(means)), rep(mean(pattern), 2), float_ulp)
  }
  expect_values(reduce_mean(x), mean(pattern), float_ulp)
  expect_values(reduce_max(cumulative_sum(x)), 2e7 * sum(pattern), float_ulp)
  expect_identical(reduce_n_obs(x), 100000000L)
})

test_on("times are compared exactly", {
  nanoseconds <- bit64::as.integer64("1700000000000000001") + c(0L, 1L, 2L, 5L)
  expect_values(moving_sum(c(1, 2, 4, 8), 2, index = nanoseconds), c(1, 3, 6, 8))
  expect_values(moving_sum(c(1, 2, 4, 8), 3, index = nanoseconds, align = "center"), c(3, 7, 6, 8))
  expect_values(moving_sum(c(1, 2, 4, 8), 1e30, index = nanoseconds), c(1, 3, 7, 15))
  extremes <- c(-1L, 1L) * .Machine$integer.max
  expect_values(moving_sum(1:2, 5e9, index = extremes, align = "left"), c(3, 2))
  expect_values(moving_sum(1:2, 1e-3, index = c(1e18, 2e18)), 1:2)
})

test_on("an EWMA keeps a constant, forgets an outlier and does not drift", {
  expect_values(unique(moving_ewma(rep(0.1, 1e5), 1e-4)), 0.1, 0)
  expect_values(
    moving_ewma(c(1e300, rep(0, 1500)), 0.5)[c(900, 1501)],
    1e300 * 2^-c(899, 750) * c(1, 2^-750)
  )
  expect_values(moving_ewma(c(1e300, 1, 2), 1), c(1e300, 1, 2), 0)
  expect_values(moving_ewma(c(1, Inf, rep(1, 9000), -Inf), 0.5)[9002:9003], c(Inf, NaN))

  withr::local_seed(4)
  single <- to_device(stats::rnorm(3e5, mean = 100), precision = "single")
  expect_values(moving_ewma(single, 2^-16), oracle_ewma(to_host(single), 2^-16), 4 * float_ulp)
})

test_on("a correlation is exactly 1 where perfect, and never made up by overflow", {
  expect_values(moving_cor(1:3, 1:3, 3)[[3]], 1, 0)
  expect_values(moving_cor(c(1, 2, 4) * 1e140, 1:3 * 1e-140, 3)[[3]], stats::cor(c(1, 2, 4), 1:3))
  expect_values(moving_cor(c(1, 2, 4) * 1e200, 1:3, 3)[[3]], NaN)
})

test_on("doubles are not rounded because their partner is single", {
  x <- c(1, 2, 4) + 1e9
  single <- to_device(c(1, 2, 3), precision = "single")
  expect_values(to_host(moving_cor(x, single, 3))[[3]], stats::cor(x, 1:3))
  expect_values(to_host(moving_cor(single, x, 3))[[3]], stats::cor(x, 1:3), 1e-7)
})

test_on("lags and steps far beyond the series change nothing more", {
  expect_values(moving_sum(1:4, Inf, lag = -1e19), rep(10, 4))
  expect_values(moving_sum(matrix(1, 16, 3), 2, along = 2, step = 1e18), rep(2, 16))
})
