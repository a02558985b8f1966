readings <- data.frame(
  site = c("b", "a", "b", "a", "b"),
  day = as.Date("2024-05-01") + c(0, 0, 1, 3, 4),
  level = c(1, 2, 4, 8, 16),
  events = c(3L, 1L, NA, 1L, 5L)
)
frame_kinds <- list(identity, tibble::as_tibble, data.table::as.data.table)

test_on("columns are computed, and those that are named come back unchanged", {
  expected <- transform(readings, level = c(1, 2, 5, 8, 16), events = c(3, 1, NA, 1, 5))
  for (as_kind in frame_kinds) {
    expect_equal(moving_sum(as_kind(readings), 2, by = "site", index = "day"), as_kind(expected))
  }
})

test_that("rows that are left out are left out of every column", {
  expected <- transform(readings[3:5, -2], level = c(4, 8, 16), events = c(NA, 1L, NA))
  for (as_kind in frame_kinds) {
    expect_equal(
      moving_max(as_kind(readings[-2]), 2, by = "site", edges = "drop"),
      as_kind(expected)
    )
  }
  expect_identical(rownames(moving_mean(mtcars, 31, edges = "drop")), rownames(mtcars)[31:32])
})

test_that("a reduction gives one row, or a row for each group with its keys first", {
  by_site <- data.frame(
    site = c("a", "b"),
    day = readings$day[4:5],
    level = c(8, 16),
    events = c(1L, 5L)
  )
  for (as_kind in frame_kinds) {
    expect_equal(
      reduce_max(as_kind(readings[4:1]), by = "site", na.rm = TRUE),
      as_kind(by_site[c(1, 4:2)])
    )
    expect_equal(
      reduce_sum(as_kind(readings[3:4])),
      as_kind(data.frame(level = 31, events = NA_real_))
    )
  }
  expect_named(reduce_sum(readings[3:4], by = readings$site), c("group", "level", "events"))
})

test_that("work goes across the columns with along = 2", {
  expect_equal(reduce_mean(mtcars, 2), rowMeans(mtcars))
  expect_equal(cumulative_sum(mtcars, 2), as.data.frame(t(apply(mtcars, 1, cumsum))))
  expect_equal(moving_max(mtcars, 2, along = 2, edges = "drop")$cyl, pmax(mtcars$mpg, mtcars$cyl))
})

test_that("a column can be the partner of the others", {
  expected <- transform(mtcars[c("mpg", "wt")], mpg = moving_slope(mpg, wt, 5))
  expect_identical(moving_slope(mtcars[c("mpg", "wt")], "wt", 5), expected)
})

test_that("a grouped tibble supplies its groups", {
  skip_if_not_installed("dplyr")
  grouped <- dplyr::group_by(readings[c("site", "level")], site)
  expect_equal(cumulative_sum(grouped), dplyr::mutate(grouped, level = cumsum(level)))
  expect_equal(dplyr::group_size(moving_sum(grouped, 2, edges = "drop")), c(1, 2))
  expect_equal(reduce_sum(grouped), dplyr::summarise(grouped, level = sum(level)))
  expect_equal(dplyr::mutate(grouped, level = moving_sum(level, 2)), moving_sum(grouped, 2))
})

test_that("a data.table result shares nothing with its input and has no stale key", {
  table <- data.table::data.table(site = c("a", "a", "b"), level = c(3, 1, 2), key = "level")
  result <- moving_sum(table, 2, by = "site")
  data.table::set(result, 1L, "site", "z")
  data.table::set(result, j = "added", value = 0)
  expect_identical(table$site, c("a", "b", "a"))
  expect_null(data.table::key(result))

  query <- quote(table[, list(total = gust::moving_sum(level, 2)), by = "site"]$total)
  expect_identical(eval(query, list(table = table), globalenv()), c(NA, 4, NA))
})

test_that("a column that is no number is named", {
  expect_refusal(moving_mean(readings, 2), "Column `site` of `x`.*not character")
  expect_refusal(reduce_mean(iris), "Column `Species` of `x`.*not a factor")
  expect_refusal(cumulative_sum(readings, by = "site"), "Column `day` of `x` holds dates")
  expect_refusal(reduce_mean(iris, 2), "Column `Species`")
  expect_refusal(moving_mean(readings, 2, by = "place"), 'no column "place"')
})

test_that("work across columns respects their units and classes", {
  spans <- data.frame(a = as.difftime(1, units = "hours"), b = as.difftime(30, units = "mins"))
  expect_equal(reduce_sum(spans, 2), as.difftime(1.5, units = "hours"))
  dates <- data.frame(a = readings$day[1:2], b = readings$day[1:2] + c(5, -3))
  expect_equal(reduce_max(dates, 2), pmax(dates$a, dates$b))
  expect_equal(cumulative_max(dates, 2)$b, pmax(dates$a, dates$b))
  expect_refusal(reduce_sum(dates, 2), "dates or times")
  expect_refusal(reduce_max(readings[2:3], 2), "Column `level`.*same kind")
})

test_that("unnamed columns and array columns work", {
  unnamed <- unname(data.frame(1:3, 4:6))
  expect_identical(moving_sum(unnamed, 2)[[2]], c(NA, 9, 11))
  expect_identical(reduce_sum(unnamed, 2), c(5, 7, 9))
  nested <- data.frame(a = 1:2)
  nested$cube <- array(1:8, c(2, 2, 2))
  expect_identical(reduce_sum(nested)$cube, array(c(3, 7, 11, 15), c(1, 2, 2)))
  expect_refusal(moving_sum(nested["a"], 2, by = "a"), "a column to compute")
})
