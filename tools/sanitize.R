# Small calls that reach each path of the statistics' kernels, and the main
# kernels of the other families. The
# results are compared with the CPU's.

library(gust, warn.conflicts = FALSE)
backend <- commandArgs(trailingOnly = TRUE)
set.seed(1)

check <- function(fun, x, ..., precision = "double") {
  actual <- to_host(fun(to_device(x, backend, precision), ...))
  stopifnot(all.equal(actual, fun(x, ..., backend = "cpu"), tolerance = 1e-5))
}

x <- replace(rnorm(8001), 77, NA)
short <- x[1:700]
by <- sample(5, length(short), replace = TRUE)

for (width in c(2, 7, 100, 2500)) check(moving_mean, x, width, edges = "partial")
check(moving_which_max, short, 20, edges = "drop", precision = "single")
check(moving_cor, short, rev(short), 500, na.rm = TRUE)
check(moving_sum, matrix(short, 35), 3, along = 2, step = 2)
check(moving_sd, matrix(x, 3), 600, along = 2)
check(moving_max, short, 300, index = seq_along(short) * 1.5, by = by)
check(moving_min, short, sample(40, length(short), replace = TRUE))
check(moving_mean, short, 3, weights = 1:3, by = by)
check(moving_median, x[1:4000], 10, na.rm = TRUE)
check(moving_ewma, x, 0.1, na.rm = TRUE)

long <- rnorm(40001)
check(reduce_var, long)
check(reduce_sum, matrix(short, 2), 1)
check(reduce_median, short, by = by, na.rm = TRUE)
check(cumulative_sum, long, reverse = TRUE)
check(cumulative_max, matrix(short, 2), exclusive = TRUE)
check(cumulative_count, matrix(x, 9), 2, na_value = 0)

points <- rbind(matrix(rnorm(600), ncol = 3), matrix(0, 90, 3))
queries <- replace(matrix(rnorm(60), ncol = 3), 2, NA)
index <- nn_index(points, representatives = 5, backend = backend)
fit <- gp_fit(points[1:40, ], rnorm(40), lengthscale = 1, variance = 1, noise = 0.1)
same <- function(fun, ...) {
  stopifnot(all.equal(fun(..., backend = backend), fun(..., backend = "cpu")))
}
for (k in c(3, 40)) same(nn_search, index, queries, k)
same(nn_within, index, queries, 1)
same(pairwise_distance, points, queries)
same(gp_predict, fit, queries, c("mean", "gradient"))

for (fun in c(\(m) t(exp(m) + 1:20), \(m) m[-1, 2:3], \(m) sort(m[m > 0 & !is.na(m)]))) {
  stopifnot(all.equal(to_host(fun(to_device(queries, backend))), fun(queries)))
}

# With little memory, a quantile is narrowed down by histograms.
invisible(gc())
options(gust.device_memory = 4e6)
check(reduce_median, c(long, -long))
cat("All calls agree with the CPU.\n")
