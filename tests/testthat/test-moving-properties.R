expect_moving <- function(statistic, x, options, y = NULL, residence = NULL,
                          info = NULL) {
  put <- residence$put %||% identity
  inputs <- lapply(c(list(x), if (!is.null(y)) list(y)), put)
  actual <- do.call(family_member("moving", statistic), c(inputs, options))
  expected <- do.call(oracle_moving, c(list(statistic, x), options, list(y = y)))
  info <- describe_try(statistic, x, options, residence$name)
  expect_values(actual, expected, residence$tolerance %||% 1e-11, scale = 1, info)
  expect_identical(dim(actual), dim(expected), info = info)
}

random_partner <- function(statistic, extents) {
  if (statistic %in% pair_statistics) {
    y <- random_values(extents, gaps = 0.02)
    if (statistic == "weighted_mean") abs(y) else y
  }
}

for (statistic in c(single_statistics, pair_statistics)) {
  test_on(paste0("moving_", statistic, "() matches the oracle"), {
    withr::local_seed(sum(utf8ToInt(paste(statistic, backend))))
    for (try in tries_on(backend, 40, 4)) {
      n <- pick(1, 2, 7, 31, 64, 97, 260)
      few <- min(n, 31)
      extents <- pick(n, n, c(n, 3), c(3, n), c(9, few), c(2, few, 3), c(few, 17))
      along <- which(extents %in% c(n, few))[[1]]
      options <- c(random_window(statistic, extents[[along]]), along = along)
      y <- random_partner(statistic, pick(extents, extents[[along]]))
      x <- random_input(statistic, extents)
      expect_moving(statistic, x, options, y, random_residence(backend))
    }
  })
}

# The oracle is too slow for every row of these, so it checks a sample.
expect_sampled_rows <- function(statistic, x, width, actual, y = NULL,
                                partial = FALSE, ...) {
  n <- length(x)
  rows <- unique(pmin(c(1:2, width + -1:1, n - 0:1, sample.int(n, 60)), n))
  rows <- rows[rows >= 1]
  expected <- vapply(rows, function(row) {
    at <- max(row - width + 1, 1):row
    if (row < width && !partial) {
      return(NA_real_)
    }
    as.double(oracle_statistic(statistic, x[at], at, y[at], min_obs = 1, ...))
  }, 0)
  info <- describe_try(statistic, n, width, partial)
  expect_values(as.double(actual)[rows], expected, 1e-10, scale = 1, info)
}

test_on("every row is right at widths around tile and chunk sizes", {
  withr::local_seed(1)
  x <- as.double(sample.int(1000, 140003, replace = TRUE))
  sums <- c(0, cumsum(x))
  widths <- c(
    1:6, 14:17, 29:31, 255:257, 480:481, 959:961, 1919:1921, 2047:2050, 5760:5761,
    70001, 140002:140004
  )
  resident <- to_device(x)
  for (width in widths) {
    partial <- sums[-1] - sums[pmax(seq_along(x) - width, 0) + 1]
    padded <- replace(partial, seq_along(x) < width, NA)
    expect_values(moving_sum(resident, width), padded, 0, info = width)
    expect_values(moving_sum(x, width, edges = "partial"), partial, 0, info = width)
  }
})

test_on("series side by side are right at every width", {
  withr::local_seed(2)
  for (shape in list(c(2, 9001), c(5, 9001), c(19, 9001), c(1100, 70))) {
    x <- random_values(shape, gaps = 0.001)
    for (width in c(2, 20, 700, 2500)) {
      expect_values(
        moving_mean(to_device(x), width, along = 2, edges = "partial"),
        t(moving_mean(t(x), width, edges = "partial", backend = "cpu")),
        scale = 1, info = describe_try(shape, width)
      )
    }
  }
})

test_on("wide windows of long series match the oracle", {
  withr::local_seed(3)
  x <- random_values(150001, gaps = 0.01)
  y <- random_values(150001, gaps = 0)
  for (width in c(300, 5000, 1e5)) {
    for (statistic in c("mean", "max", "which_min", "sd", "median", "cor")) {
      partner <- if (statistic == "cor") y
      inputs <- c(list(x), if (statistic == "cor") list(y), width, na.rm = TRUE)
      fun <- family_member("moving", statistic)
      in_rows <- do.call(fun, inputs)
      in_time <- do.call(fun, c(inputs, list(index = seq_along(x))))
      expect_sampled_rows(statistic, x, width, in_rows, partner, na.rm = TRUE)
      expect_sampled_rows(statistic, x, width, in_time, partner, TRUE, na.rm = TRUE)
    }
  }
})

test_on("many scattered groups give what each gives alone", {
  withr::local_seed(4)
  x <- as.double(sample.int(100, 2e5, replace = TRUE))
  for (groups in c(3, 5000)) {
    by <- sample.int(groups, length(x), replace = TRUE)
    pairs <- stats::ave(x, by, FUN = function(v) v + c(NA, v[-length(v)]))
    expect_values(moving_sum(x, 2, by = by), pairs, 0)
    expect_values(moving_median(to_device(x), 2, by = by), pairs / 2, 0)
    expect_values(moving_sum(to_device(x), Inf, by = by), stats::ave(x, by, FUN = cumsum), 0)
  }
})

test_on("moving_ewma() matches the oracle", {
  withr::local_seed(5)
  for (try in tries_on(backend, 40, 6)) {
    n <- pick(1, 9, 300, 9001, 40001)
    extents <- pick(n, c(n, 2), c(9, min(n, 300)))
    options <- list(
      alpha = pick(1, 0.5, 2^-4, 2^-12), na.rm = pick(TRUE, TRUE, FALSE),
      min_obs = pick(1, 4), along = if (extents[[1]] == n) 1 else 2
    )
    options$by <- pick(NULL, random_groups(extents[[options$along]]))
    x <- random_values(extents)
    residence <- random_residence(backend)
    expect_values(
      do.call(moving_ewma, c(list(residence$put(x)), options)),
      do.call(oracle_ewma, c(list(x), options)),
      residence$tolerance,
      scale = 4, describe_try(x, options, residence$name)
    )
  }
})
