test_that("values of the wrong type are refused", {
  expect_refusal(moving_mean(letters, 2), "`x` must be numeric or logical, not character")
  expect_refusal(reduce_sum(factor(1:3)), "`x`.*not a factor")
  expect_refusal(cumulative_sum(list(1, 2)), "`x`.*not a list")
  expect_refusal(moving_sum(NULL, 2), "`x`.*not NULL")
  expect_refusal(reduce_max(1i), "`x`.*not complex")
  expect_refusal(moving_sum(zoo::zoo(factor(1:3)), 2), "not a factor")
  expect_refusal(moving_cor(1:3, letters[1:3], 2), "`y`.*not character")
  expect_refusal(to_device(mtcars), "as.matrix")
  expect_refusal(to_device(1:3, precision = "half"), '`precision`.*not "half"')
})

test_that("a width must be a whole number from 1, Inf, or one for each row", {
  x <- 1:10
  expect_refusal(moving_mean(x, 2.7), "`width` must be a whole number from 1 or Inf, not 2.7")
  for (width in list(0, -Inf, NA, NA_real_, NaN, c(5, 20), "3", NULL, TRUE, factor(2))) {
    expect_refusal(moving_mean(x, width), "`width`")
  }
  expect_refusal(moving_mean(x, c(1:6, 0, 1:3)), "`width\\[7\\]`.*not 0")
  expect_refusal(moving_mean(x, 0, index = x), "`width` must be a positive number")
  expect_refusal(moving_mean(x), "`width` must be given")
  expect_identical(moving_sum(1:3, 1e300, edges = "partial"), c(1, 3, 6))
})

test_that("each option names itself, its rule and the value given", {
  x <- 1:10
  expect_refusal(moving_mean(x, 2, align = "middle"), '`align` must be one of.*not "middle"')
  expect_refusal(moving_mean(x, 2, edges = NA), "`edges`.*not NA")
  expect_refusal(moving_mean(x, 2, na.rm = "yes"), '`na.rm` must be TRUE or FALSE, not "yes"')
  expect_refusal(moving_mean(x, 2, min_obs = -1), "`min_obs`.*from 0, not -1")
  expect_refusal(moving_mean(x, 2, lag = 0.5), "`lag`.*not 0.5")
  expect_refusal(moving_mean(x, 2, step = 0), "`step`.*from 1, not 0")
  expect_refusal(moving_mean(x, 2, backend = "metal"), '`backend`.*not "metal"')
  expect_refusal(moving_quantile(x, 2, prob = c(0.1, 0.9)), "`prob`.*not c\\(0.1, 0.9\\)")
  expect_refusal(reduce_quantile(x), "`prob` must be given")
  expect_refusal(moving_ewma(x, 0), "`alpha`.*not 0")
  expect_refusal(cumulative_sum(x, reverse = NA), "`reverse`")
  expect_refusal(reduce_sum(x, na_value = NA), "`na_value`")
  expect_refusal(reduce_sum(x, na_value = 1i), "`na_value` must be a real number")
})

test_that("a misspelt or extra argument is not swallowed", {
  expect_refusal(moving_mean(1:3, 2, na_rm = TRUE), "`na_rm` is not an argument.*mean `na.rm`")
  expect_refusal(reduce_quantile(1:3, probs = 0.5), "Did you mean `prob`")
  expect_refusal(cumulative_sum(1:3, 1, TRUE), "must be named")
})

test_that("dimensions must exist and lengths must agree", {
  x <- matrix(1:6, 2)
  expect_refusal(
    moving_mean(x, 2, along = 3),
    "`along` must be one dimension of `x` \\(1 to 2\\), not 3"
  )
  expect_refusal(moving_mean(1:3, 2, along = NULL), "`along`")
  expect_refusal(reduce_sum(1:3, 2), "`along`.*not 2")
  expect_refusal(reduce_sum(x, c(1, 1)), "`along` must be distinct")
  expect_refusal(reduce_sum(Titanic, "Deck"), '"Class".*not "Deck"')
  expect_refusal(reduce_sum(x, 1:2, by = 1:2), "`along` must be one dimension")
  expect_refusal(reduce_sum(x, by = 1:2), "`by` needs `along`")
  expect_refusal(
    reduce_sum(x, 2, by = 1:2),
    "`by` must have an entry for each of the 3 rows, not 2"
  )
  expect_refusal(moving_sum(1:2, 1, by = list(list(1, 2))), "`by` must be a vector")
  expect_refusal(
    moving_sum(x, 1, index = 1:3),
    "`index` must have a time for each of the 2 rows, not 3"
  )
  expect_refusal(moving_cov(x, 1:3, 2), "`y` must have the shape of `x` \\(2 x 3\\)")
  expect_refusal(moving_weighted_mean(x, 1:4, 2), "`w` must have the shape")
})

test_that("times must be present and in order", {
  expect_refusal(
    moving_sum(1:3, 2, index = c(1, 3, 2)),
    "`index` must not decrease, but it does at row 3"
  )
  expect_refusal(
    moving_sum(1:4, 2, index = c(5L, 1L, 4L, 2L), by = c(1, 2, 1, 2)),
    "within a group.*row 3"
  )
  expect_refusal(moving_sum(1:3, 2, index = c(1, NA, 2)), "`index` must not be missing.*row 2")
  expect_refusal(moving_sum(1:3, 2, index = letters[1:3]), "`index` must be numeric")
  expect_refusal(moving_sum(1:3, as.difftime(1, units = "days")), "needs an `index`")
  expect_refusal(moving_sum(1:3, as.difftime(1, units = "days"), index = 1:3), "no units of time")
})

test_that("options that cannot combine are refused", {
  expect_refusal(reduce_sum(1:3, na.rm = TRUE, na_value = 0), "`na_value` cannot be combined")
  expect_refusal(moving_max(1:3, 2, weights = 1:2), "`weights` apply only")
  expect_refusal(moving_sum(1:3, 2, weights = 1:3), "`weights` must be 2 finite numbers")
  expect_refusal(moving_sum(1:3, 2, weights = c(1, NA)), "`weights`")
  expect_refusal(
    moving_sum(1:3, 2, weights = 1:2, index = 1:3),
    "`weights` need one finite `width`"
  )
  expect_refusal(moving_sum(1:3, 2, ties = "past"), "needs an `index`")
  expect_refusal(moving_sum(1:3, 2, index = 1:3, ties = "past", align = "left"), "into the future")
})
