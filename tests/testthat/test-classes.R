test_on("integer, logical and integer64 input give what doubles give", {
  x <- c(3L, NA, 0L, -5L, 2L, 2L, 1L)
  for (input in list(x, bit64::as.integer64(x), x > 0)) {
    for (put in c(identity, to_device)) {
      expect_values(moving_mean(put(input), 2), oracle_moving("mean", as.double(input), 2))
      expect_values(reduce_min(put(input), na.rm = TRUE), min(as.double(input), na.rm = TRUE))
    }
  }
})

test_that("each statistic has its type", {
  types <- c(
    sum = "double", mean = "double", prod = "double", min = "integer", max = "integer",
    which_min = "integer", var = "double", any = "logical", all = "logical",
    count = "integer", n_obs = "integer"
  )
  for (statistic in names(types)) {
    expect_type(family_member("moving", statistic)(1:4, 2), types[[statistic]])
    expect_type(family_member("reduce", statistic)(1:4), types[[statistic]])
    expect_type(family_member("cumulative", statistic)(1:4), types[[statistic]])
  }
  expect_identical(reduce_max(c(1L, NA), na_value = 2.5), 2.5)
})

test_that("dates and times keep their class where the result is one", {
  days <- as.Date("2024-02-27") + c(2, 0, 5)
  times <- as.POSIXct("2024-01-01", tz = "Asia/Tokyo") + c(10, 0, 60)
  expect_identical(moving_min(days, 2), days[c(NA, 2, 2)])
  expect_identical(cumulative_max(times), times[c(1, 1, 3)])
  expect_identical(reduce_median(days), stats::median(days))
  expect_identical(reduce_sum(diff(days)), sum(diff(days)))
  expect_identical(reduce_which_max(days), 3L)
  expect_refusal(moving_sum(days, 2), "dates or times")
})

test_that("names and dimnames follow their rows", {
  x <- c(a = 1, b = 2, c = 4, d = 8)
  expect_identical(moving_sum(x, 2), c(a = NA, b = 3, c = 6, d = 12))
  expect_identical(moving_sum(x, 2, align = "left", edges = "drop"), c(a = 3, b = 6, c = 12))
  expect_identical(moving_sum(x, 2, by = c(1, 2, 2, 1), edges = "drop"), c(c = 6, d = 9))
  expect_identical(cumulative_sum(x), cumsum(x))

  stepped <- moving_sum(Titanic, 2, step = 2, along = "Class")
  expect_identical(dimnames(stepped), replace(dimnames(Titanic), 1, list(c("2nd", "Crew"))))
  expect_identical(reduce_sum(Titanic, c("Age", "Class")), apply(Titanic, c(2, 4), sum))
  expect_identical(reduce_sum(Titanic, 2:4), rowSums(Titanic))
  expect_identical(dim(moving_sum(matrix(1:6, 3), 4, edges = "drop")), c(0L, 2L))
})

test_that("groups of a reduction are named and ordered as by factor(), with NA last", {
  expect_identical(
    reduce_sum(1:4, by = c("b", NA, "a", "b")),
    stats::setNames(c(3, 5, 2), c("a", "b", NA))
  )
  expect_identical(reduce_sum(1:3, by = c(10, 9, 10)), c(`9` = 2, `10` = 4))
  expect_identical(reduce_sum(1:2, by = c(0.1 + 0.2, 0.3)), c(`0.3` = 3))
  expect_identical(
    reduce_sum(1:3, by = factor(c("z", "a", "z"), c("z", "y", "a"))),
    c(z = 4, a = 2)
  )
  expect_identical(
    reduce_sum(1:4, by = list(c(2, 1, 2, 1), c("y", "x", "x", "x"))),
    c(`1.x` = 6, `2.x` = 3, `2.y` = 1)
  )
  expect_named(
    reduce_sum(1:2, by = as.Date(c("2020-03-01", "2020-01-01"))),
    c("2020-01-01", "2020-03-01")
  )
  expect_identical(reduce_sum(1:3, by = bit64::as.integer64(c(5, -1, 5))), c(`-1` = 2, `5` = 4))

  cube <- array(1:12, c(2, 2, 3), list(lon = c("w", "e"), lat = NULL, time = NULL))
  monthly <- reduce_mean(cube, "time", by = c("jan", "feb", "jan"))
  expect_identical(dimnames(monthly), list(lon = c("w", "e"), lat = NULL, time = c("feb", "jan")))
})

test_that("equal keys are one group, however they are stored", {
  accented <- c("\u00e9", iconv("\u00e9", "UTF-8", "latin1"))
  for (by in list(accented, c(0, -0), c(NA, NA), rep(.Machine$integer.max, 2))) {
    expect_identical(cumulative_sum(1:2, by = by), c(1, 3))
  }
  expect_identical(cumulative_sum(1:3, by = c(-2e9L, 2e9L, -2e9L)), c(1, 2, 4))
})

test_that("a ts keeps its times", {
  expect_equal(moving_mean(co2, 5, align = "center"), stats::filter(co2, rep(0.2, 5)))
  expect_equal(
    stats::tsp(moving_sum(co2, 12, edges = "drop")),
    stats::tsp(stats::window(co2, c(1959, 12)))
  )
  expect_equal(stats::tsp(moving_sum(co2, 12, step = 12)), c(1959 + 11 / 12, 1997 + 11 / 12, 1))
  expect_identical(
    attributes(cumulative_max(EuStockMarkets))[names(attributes(EuStockMarkets))],
    attributes(EuStockMarkets)
  )
  expect_equal(
    reduce_sum(EuStockMarkets, 2),
    stats::ts(rowSums(EuStockMarkets), stats::start(EuStockMarkets), frequency = 260)
  )
  expect_identical(moving_sum(stats::ts(1:3), 5, edges = "drop"), double())
})

test_that("zoo and xts objects keep their times, and can be windowed by them", {
  days <- as.Date("2024-01-01") + c(0, 1, 4, 5)
  hours <- as.POSIXct("2024-01-01", tz = "America/Chicago") + 86400 * c(0, 1, 4, 5)
  values <- cbind(a = c(1, 2, 4, 8), b = c(3, 1, 4, 1))
  makers <- list(
    \(v, rows) zoo::zoo(v, days[rows]),
    \(v, rows) xts::xts(v, days[rows]),
    \(v, rows) xts::xts(v, hours[rows])
  )
  for (make in makers) {
    x <- make(values, 1:4)
    expect_equal(moving_sum(x, 2), make(moving_sum(values, 2), 1:4))
    expect_equal(moving_sum(x, 2, edges = "drop"), make(moving_sum(values, 2)[-1, ], 2:4))
    expect_equal(
      moving_sum(x, as.difftime(48, units = "hours")),
      make(cbind(a = c(1, 3, 4, 12), b = c(3, 4, 4, 5)), 1:4)
    )
    expect_equal(reduce_max(x, 2), make(c(3, 2, 4, 8), 1:4))
    expect_identical(reduce_sum(x, 1), c(a = 15, b = 9))
  }
  expect_refusal(moving_cor(zoo::zoo(1:4, days), zoo::zoo(1:4, days + 1), 2), "same times")
})

test_that("a difftime is converted to the units of the index", {
  seconds <- as.POSIXct("2024-01-01", tz = "UTC") + c(0, 0.25, 0.5, 60, 60.25)
  minute <- as.difftime(1, units = "mins")
  expect_identical(moving_n_obs(1:5, minute, index = seconds), c(1L, 2L, 3L, 3L, 3L))
  expect_identical(
    moving_n_obs(1:5, minute, index = as.POSIXlt(seconds), lag = minute),
    c(0L, 0L, 0L, 1L, 2L)
  )
  expect_identical(moving_n_obs(1:5, 0.5, index = seconds), c(1L, 2L, 2L, 1L, 2L))
})

test_that("a partner's columns are matched by name", {
  x <- cbind(a = c(1, 2, 4), b = c(9, 3, 1))
  y <- cbind(a = c(1, 3, 2), b = c(2, 2, 7))
  expect_identical(moving_cov(x, y[, 2:1], 2), moving_cov(x, y, 2))
  expect_identical(
    moving_cov(as.data.frame(x), as.data.frame(y)[2:1], 2),
    as.data.frame(moving_cov(x, y, 2))
  )
})

test_that("zero rows in give zero rows out", {
  expect_identical(moving_median(double(), 3, by = character(), index = double()), double())
  expect_identical(cumulative_max(integer()), integer())
  expect_identical(moving_mean(iris[0, ], 3, by = "Species"), iris[0, ])
  expect_identical(nrow(reduce_mean(iris[0, ], by = "Species")), 0L)
})

test_that("an argument passed on from a default is used", {
  smooth <- function(x, na.rm = TRUE, align = "left") {
    moving_mean(x, 2, na.rm = na.rm, align = align)
  }
  expect_identical(smooth(c(1, NA, 3)), c(1, 3, NA))
})

test_that("zoo and xts objects give what their contents do", {
  daily <- zoo::zoo(1:4, as.Date("2020-01-01") + 0:3)
  two_days <- as.difftime(2, units = "days")
  expect_values(moving_sum(xts::as.xts(daily), two_days, lag = 2), c(NA, NA, 1, 3))
  expect_refusal(
    moving_cor(xts::as.xts(daily), zoo::zoo(1:4, zoo::index(daily) + 400), 2),
    "same times"
  )

  wide <- zoo::zoo(bit64::as.integer64(1:3))
  expect_values(moving_sum(wide, 2, lag = bit64::as.integer64(0)), c(NA, 3, 5))
  expect_values(reduce_max(to_device(wide, "cpu")), 3)
  expect_values(moving_sum(1:3, 2, index = wide), c(1, 3, 5))
})

test_that("an object that stores other than its length is refused", {
  registerS3method("length", "gust_packed", function(x) 64L)
  packed <- structure(1:2, class = "gust_packed")
  expect_refusal(reduce_sum(packed), "does not store one number for each")
  expect_refusal(cumulative_sum(1:64, by = packed), "`by`")
  expect_refusal(moving_sum(1:64, 2, index = packed), "`index`")
  expect_refusal(moving_cov(1:64, packed, 2), "`y`")

  ragged <- structure(list(a = 1:2), row.names = 1:5, class = "data.frame")
  expect_refusal(moving_sum(ragged, 2, by = 1:5), "`by`")
})
