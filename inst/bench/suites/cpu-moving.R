options(gust.backend = "cpu")
if (requireNamespace("data.table", quietly = TRUE)) {
  data.table::setDTthreads(threads())
}

# frollmax(), frollsd(), frollmedian() and frolladapt() came with 1.18.
froll <- function(name, fun) {
  present <- requireNamespace("data.table", quietly = TRUE) &&
    name %in% getNamespaceExports("data.table")
  if (present) peer("data.table", fun, name) else function() NULL
}

short <- normals(1000)
compare(
  "mean, 1000 values", \() moving_mean(short, 10),
  froll("frollmean", \() data.table::frollmean(short, 10)),
  target = 2
)

n <- 2e7
x <- normals(n)
gappy <- normals(n, missing = 0.01)
columns <- matrix(x, ncol = 100)

compare(
  "mean, width 1000", \() moving_mean(x, 1000),
  froll("frollmean", \() data.table::frollmean(x, 1000)),
  target = if (threads() >= 16) 10 else 5
)
compare(
  "mean, 1% NA, na.rm", \() moving_mean(gappy, 1000, na.rm = TRUE),
  froll("frollmean", \() data.table::frollmean(gappy, 1000, na.rm = TRUE)),
  target = 8
)
# Width 1000 comes again, as a process's first large results can be slower than later ones.
for (width in c(5, 1000, 1e5, 1e7)) {
  compare(
    paste("mean, width", width), \() moving_mean(x, width),
    froll("frollmean", \() data.table::frollmean(x, width))
  )
}
compare(
  "max, width 1000", \() moving_max(x, 1000),
  froll("frollmax", \() data.table::frollmax(x, 1000)),
  target = 5
)
compare(
  "sd, width 1000", \() moving_sd(x, 1000),
  froll("frollsd", \() data.table::frollsd(x, 1000)),
  target = 5
)
compare(
  "median, width 1001", \() moving_median(x, 1001),
  froll("frollmedian", \() data.table::frollmedian(x, 1001)),
  target = 2
)

times <- cumsum(sample.int(3, n, replace = TRUE))
compare(
  "mean by time, about 500 rows", \() moving_mean(x, 1000, index = times),
  froll("frolladapt", function() {
    widths <- data.table::frolladapt(times, 1000L, partial = TRUE)
    data.table::frollmean(x, widths, adaptive = TRUE)
  }),
  target = 3
)

in_groups <- function(by) {
  force(by)
  froll("frollmean", function() {
    table <- data.table::setDT(list(x = x, group = by))
    query <- quote(table[, mean := data.table::frollmean(x, 10), by = "group"])
    eval(query, list(table = table), globalenv())$mean
  })
}
for (groups in c(100, 1e4, 1e5)) {
  scattered <- sample.int(groups, n, replace = TRUE)
  sorted <- sort(scattered)
  compare(
    paste("mean by", groups, "scattered groups"), \() moving_mean(x, 10, by = scattered),
    in_groups(scattered),
    target = 3
  )
  compare(
    paste("mean by", groups, "sorted groups"), \() moving_mean(x, 10, by = sorted),
    in_groups(sorted),
    target = 3
  )
}

frame <- as.data.frame(columns)
by_column <- froll("frollmean", \() data.table::frollmean(frame, 1000))
compare("mean, matrix of 100 columns", \() moving_mean(columns, 1000), by_column, target = 2)
compare("mean, data frame of 100 columns", \() moving_mean(frame, 1000), by_column)
