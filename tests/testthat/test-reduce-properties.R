random_extents <- function() {
  pick(
    1, 7, 300, c(5, 70), c(70, 5), c(1, 9), c(130, 9), c(3, 66, 2), c(9, 4, 11),
    c(2, 3, 4, 5), c(3, 1, 2, 4, 3)
  )
}

random_missing_rule <- function() {
  pick(list(), list(na.rm = TRUE), list(na.rm = TRUE), list(na_value = 1.5))
}

for (statistic in single_statistics) {
  test_on(paste0("reduce_", statistic, "() matches the oracle"), {
    withr::local_seed(sum(utf8ToInt(paste(statistic, backend))))
    for (try in tries_on(backend, 60, 4)) {
      extents <- random_extents()
      rank <- length(extents)
      options <- c(random_missing_rule(), min_obs = pick(0, 0, 4))
      options$along <- pick(NULL, sample.int(rank, 1), sample.int(rank, sample.int(rank, 1)))
      if (length(options$along) == 1) {
        options$by <- pick(NULL, random_groups(extents[[options$along]]))
      }
      options$prob <- if (statistic == "quantile") pick(0, 0.125, 0.75, 1)
      x <- random_input(statistic, extents)
      residence <- random_residence(backend)
      expect_values(
        do.call(family_member("reduce", statistic), c(list(residence$put(x)), options)),
        do.call(oracle_reduce, c(list(statistic, x), options)),
        residence$tolerance,
        scale = 1, describe_try(x, options, residence$name)
      )
    }
  })
}

for (statistic in combiner_statistics) {
  test_on(paste0("cumulative_", statistic, "() matches the oracle"), {
    withr::local_seed(sum(utf8ToInt(paste(statistic, backend))))
    for (try in tries_on(backend, 30, 3)) {
      extents <- random_extents()
      options <- c(
        random_missing_rule(),
        along = sample.int(length(extents), 1),
        exclusive = pick(TRUE, FALSE), reverse = pick(TRUE, FALSE)
      )
      options$by <- pick(NULL, random_groups(extents[[options$along]]))
      x <- random_input(statistic, extents)
      residence <- random_residence(backend)
      expect_values(
        do.call(family_member("cumulative", statistic), c(list(residence$put(x)), options)),
        do.call(oracle_cumulative, c(list(statistic, x), options)),
        residence$tolerance,
        scale = 1, describe_try(x, options, residence$name)
      )
    }
  })
}

large_shapes <- list(
  c(1, 300007), c(2, 100003), c(100003, 2), c(7, 40001), c(41, 5003),
  c(5003, 41), c(2051, 301)
)

test_on("large arrays reduce rightly along either dimension", {
  withr::local_seed(1)
  for (shape in large_shapes) {
    x <- random_values(shape, gaps = 0.01)
    present <- replace(x, is.na(x), 0)
    for (input in list(x, to_device(x))) {
      expect_values(reduce_sum(input, 1, na.rm = TRUE), colSums(present), 0)
      expect_values(reduce_sum(input, 2, na.rm = TRUE), rowSums(present), 0)
      expect_values(reduce_sum(input, na.rm = TRUE), sum(present), 0)
      expect_values(reduce_which_max(input), which.max(x), 0)
      expect_values(reduce_which_max(input, 2, na_value = 0), max.col(present, "first"), 0)
      expect_values(reduce_var(input, na.rm = TRUE), stats::var(c(x), na.rm = TRUE))
    }
  }
})

test_on("large arrays scan rightly in either direction", {
  withr::local_seed(2)
  for (shape in large_shapes) {
    x <- random_values(shape, gaps = 0)
    for (along in 1:2) {
      sums <- oracle_along(x, along, function(series, places) cumsum(series))
      totals <- if (along == 1) rep(colSums(x), each = nrow(x)) else rowSums(x)
      expect_values(cumulative_sum(x, along), sums, 0)
      expect_values(
        cumulative_sum(to_device(x), along, reverse = TRUE, exclusive = TRUE),
        totals - sums, 0
      )
    }
  }
})

test_on("groups of very different sizes reduce and scan rightly", {
  withr::local_seed(3)
  by <- sample(c(rep(1, 3e5), rep(2, 4e4), sample(3:2000, 2e4, replace = TRUE)))
  x <- random_values(length(by), gaps = 0)
  for (input in list(x, to_device(x))) {
    expect_values(reduce_sum(input, by = by), tapply(x, by, sum), 0)
    expect_values(reduce_median(input, by = by), tapply(x, by, stats::median), 0)
    expect_values(cumulative_max(input, by = by), stats::ave(x, by, FUN = cummax), 0)
  }
})

test_on("quantiles of long series are exact", {
  withr::local_seed(4)
  n <- 1200001
  inputs <- list(
    stats::rnorm(n), 1e9 + stats::runif(n - 1), rep(c(-1, 2), (n - 1) / 2),
    random_values(n, gaps = 0.2, specials = c(Inf, -Inf))
  )
  for (x in inputs) {
    for (prob in c(0, 0.3, 0.5, 1)) {
      expected <- stats::quantile(x, prob, na.rm = TRUE)
      expect_values(reduce_quantile(x, prob = prob, na.rm = TRUE), expected, 1e-15)
    }
  }
  single <- to_device(x, precision = "single")
  expect_values(
    reduce_quantile(single, prob = 0.25, na.rm = TRUE),
    stats::quantile(x, 0.25, na.rm = TRUE)
  )
  expect_values(reduce_median(single), NA)
  expect_values(reduce_median(c(inputs[[1]], NaN)), NaN)
})

test_on("complex numbers have sums, means and products", {
  withr::local_seed(5)
  z <- matrix(complex(modulus = stats::runif(600, 0.9, 1.1), argument = stats::runif(600)), 200)
  expect_equal(reduce_sum(z), sum(z))
  expect_equal(reduce_mean(z, 2), rowMeans(z))
  expect_equal(reduce_prod(z, 1), apply(z, 2, prod))
  expect_equal(reduce_sum(z[, 1], by = rep(2:1, 100)), c(tapply(z[, 1], rep(2:1, 100), sum)))

  gappy <- c(1 + 2i, complex(real = NaN, imaginary = 5), 3 - 1i)
  expect_true(is.na(reduce_sum(gappy)))
  expect_identical(reduce_sum(gappy, na.rm = TRUE), 4 + 1i)
  expect_identical(reduce_prod(gappy, na_value = 1i), (1 + 2i) * 1i * (3 - 1i))
  expect_equal(reduce_prod(c(1e200i, 1e200i, 1e-200, 1e-200)), -1 + 0i)
})

test_on("no values give each statistic's empty result", {
  empty <- list(
    sum = 0, mean = NaN, prod = 1, min = NA, max = NA, which_min = NA,
    which_max = NA, var = NA, sd = NA, any = FALSE, all = TRUE, count = 0,
    n_obs = 0, median = NA
  )
  for (statistic in names(empty)) {
    fun <- family_member("reduce", statistic)
    expect_values(fun(double()), empty[[statistic]])
    expect_values(fun(to_device(double())), empty[[statistic]])
    expect_values(fun(matrix(0, 0, 9), 1), rep(empty[[statistic]], 9))
    expect_values(fun(matrix(0, 9, 0), 2), rep(empty[[statistic]], 9))
    expect_length(fun(matrix(0, 0, 9), 2), 0)
    expect_length(fun(double(), by = character()), 0)
  }
})
