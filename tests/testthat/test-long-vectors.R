# It takes 30 GB on the host and as much on a device.
test_on("more than 2^31 elements work", {
  skip_if_not(Sys.getenv("GUST_TEST_LONG_VECTORS") == "true", "GUST_TEST_LONG_VECTORS is not true")
  n <- 2^31 + 2^20
  x <- integer(n)
  x[c(1, 2^31 + 5, n)] <- c(2L, 7L, NA)
  expect_identical(reduce_sum(x, na.rm = TRUE), 9)
  x <- to_device(x)
  expect_identical(reduce_sum(x), NA_real_)
  expect_identical(reduce_n_obs(x), n - 1)
  expect_identical(reduce_which_max(x), 2^31 + 5)
  expect_identical(reduce_quantile(x, prob = 1, na.rm = TRUE), 7)
  expect_identical(reduce_sum(cumulative_max(x, na.rm = TRUE)), 2 * n + 5 * (2^20 - 4))
  gc()
  expect_identical(reduce_sum(moving_max(x, 100), na.rm = TRUE), 2 + 700)
})
