# Seeded inputs and options for the property tests.

combiner_statistics <- c(
  "sum", "mean", "prod", "min", "max", "which_min", "which_max", "var", "sd",
  "any", "all", "count", "n_obs"
)
single_statistics <- c(combiner_statistics, "median", "quantile")
pair_statistics <- c("cov", "cor", "slope", "weighted_mean")

pick <- function(...) {
  choices <- list(...)
  choices[[sample.int(length(choices), 1)]]
}

# Multiples of 1/8 have ties, and are exact in single precision.
random_values <- function(extents, gaps = pick(0, 0.01, 0.3), specials = NULL) {
  n <- prod(extents)
  values <- round(8 * stats::rnorm(n, sd = 2)) / 8
  spots <- which(stats::runif(n) < gaps)
  values[spots] <- sample(c(NA, NaN, specials), length(spots), replace = TRUE)
  if (length(extents) > 1) dim(values) <- extents
  values
}

random_input <- function(statistic, extents) {
  specials <- if (!statistic %in% pair_statistics) pick(NULL, c(Inf, -Inf))
  x <- random_values(extents, specials = specials)
  if (statistic == "prod") x <- 1 + x / 64
  x
}

random_groups <- function(n) {
  keys <- sample(c(seq_len(pick(2, 5, max(n %/% 3, 1))), NA), n, replace = TRUE)
  pick(keys, sort(keys, na.last = TRUE), letters[keys %% 26 + 1], keys / 2)
}

random_window <- function(statistic, n) {
  options <- list(
    width = pick(1, 2, 3, 4, 7, 16, 33, max(n %/% 2, 1), n, n + 2, Inf),
    align = pick("right", "center", "left"),
    edges = pick("na", "partial", "drop"),
    lag = pick(0, 0, 0, 1, -1, 5, n),
    step = pick(1, 1, 1, 2, 9),
    na.rm = pick(TRUE, FALSE),
    min_obs = pick(0, 1, 1, 3)
  )
  options$by <- pick(NULL, random_groups(n))
  options$prob <- if (statistic == "quantile") pick(0, 0.125, 0.75, 1)
  kind <- pick("rows", "rows", "rows", "per row", "time", "time per row")
  if (grepl("per row", kind)) {
    options$width <- sample.int(pick(3, n), n, replace = TRUE)
  }
  if (grepl("time", kind)) {
    options$index <- cumsum(sample(c(0, 0.25, 1, 6), n, replace = TRUE))
    past <- options$align == "right" && options$lag >= 0
    options$ties <- if (past) pick("include", "past")
  }
  weighable <- kind == "rows" && is.finite(options$width)
  if (statistic %in% c("sum", "mean") && weighable) {
    options$weights <- pick(NULL, sample.int(4, options$width, replace = TRUE))
  }
  options
}

# Each statistic is tried this many times. GPU back ends compile a kernel for
# nearly every try.
tries_on <- function(backend, on_cpu, on_gpu) {
  times <- as.numeric(Sys.getenv("GUST_TEST_EFFORT", "1"))
  seq_len(ceiling(times * if (backend == "cpu") on_cpu else on_gpu))
}

# The same data as an ordinary object, a device array, or one in single
# precision, with the tolerance that goes with it.
random_residence <- function(backend) {
  precision <- pick(NULL, "double", "double", "single")
  list(
    name = precision %||% "host",
    put = function(x) if (is.null(precision)) x else to_device(x, backend, precision),
    tolerance = if (identical(precision, "single")) 2e-5 else 1e-11
  )
}

describe_try <- function(...) {
  paste(utils::capture.output(utils::str(list(...))), collapse = "\n")
}
