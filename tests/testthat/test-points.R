runs <- data.frame(a = 1:8, b = c(3, 1, 4, 1.5, 5, 9, 2, 6), kind = c("u", "v"))
runs$day <- as.Date("2020-01-01") + 20 * 0:7
runs$y <- sin(runs$a) + runs$b + 2
interpolate <- function(...) gp_fit(..., lengthscale = 2, variance = 1, noise = 0)

test_that("columns in another order are refused if names cannot match them all", {
  points <- cbind(a = 1:2, b = 2:1, 0)
  expect_refusal(nn_search(points, cbind(b = 2, a = 1, 0)), "in the order of the training points")
  expect_identical(c(nn_search(points, cbind(a = 1, b = 2, 0))$idx), 1L)
})

test_that("dates count in days, and other times must be converted", {
  numbers <- transform(runs[c("day", "b")], day = as.double(day))
  expect_identical(nn_search(runs[c("day", "b")]), nn_search(numbers))
  expect_equal(unname(predict(interpolate(y ~ day + b, runs), runs)), runs$y)
  expect_refusal(nn_search(runs$day, as.POSIXct(runs$day[1])), "`query` holds times")
  expect_refusal(nn_index(data.frame(wait = diff(runs$day))), "Column `wait` of `x` holds times")
})

test_that("a formula's inputs depend on their own row, and on nothing assigned later", {
  expect_refusal(interpolate(y ~ I(a / max(a)) + b, runs), "from one row alone")
  power <- 2
  fit <- interpolate(y ~ I(a^power) + scale(b) + I(kind == "u"), runs)
  power <- 1
  expect_equal(unname(predict(fit, runs[2:3, ])), runs$y[2:3])
})

test_that("an update does not take a raw response for a transformed one", {
  expect_refusal(gp_update(interpolate(log(y) ~ a, runs[-8, ]), runs[8, ], runs[8, ]), "log\\(y\\)")
  updated <- gp_update(interpolate(y ~ a, runs[-8, ]), runs[8, ], runs[8, ])
  expect_equal(unname(predict(updated, runs[8, ])), runs$y[8])
})
