# What the suites are written in.

print_setting <- function() {
  cat(R.version.string, "; gust ", format(packageVersion("gust")), "\n", sep = "")
  found <- gust_backends()
  print(found[found$available, c("backend", "device")], row.names = FALSE)
}

# The back ends that have a real GPU.
gpus <- function() {
  found <- gust_backends()
  usable <- setdiff(found$backend[is.na(found$reason)], "cpu")
  if (length(usable) == 0) cat("  not run: there is no GPU\n")
  usable
}

threads <- function() {
  found <- gust_backends()
  as.integer(sub(" .*", "", found$device[found$backend == "cpu"]))
}

is_wanted <- function(name) grepl(getOption("gust.bench.cases", ""), name)

# The median seconds of `fun()`, and its value. The first run warms up, unless
# it takes so long that it is the only one. Short calls run in batches.
measure <- function(fun, runs = 7) {
  clock <- function(calls) {
    start <- Sys.time()
    for (call in seq_len(calls)) value <- fun()
    device_wait()
    list(seconds = as.double(Sys.time() - start, units = "secs") / calls, value = value)
  }
  first <- clock(1)
  if (first$seconds > 4) {
    return(first)
  }
  second <- clock(1)$seconds
  calls <- if (second < 2e-4) 500 else if (second < 5e-3) 10 else 1
  seconds <- replicate(if (second > 0.3) 3 else runs, {
    gc()
    clock(calls)$seconds
  })
  list(seconds = stats::median(seconds), value = first$value)
}

# A peer in an R package, measured when it is first needed.
peer <- function(package, fun, label = package) {
  measured <- NULL
  function() {
    if (is.null(measured) && requireNamespace(package, quietly = TRUE)) {
      measured <<- c(measure(fun), label = label)
    }
    measured
  }
}

# At most 10,000 evenly spaced values, which is what results are compared by.
sample_of <- function(values) {
  values <- to_host(values)
  if (is.list(values)) values <- unlist(values, use.names = FALSE)
  every <- max(1, ceiling(length(values) / 1e4))
  as.double(values[seq(1, length(values), by = every)])
}

agree_within <- function(tolerance) {
  function(ours, theirs) {
    isTRUE(all.equal(sample_of(ours), sample_of(theirs), tolerance = tolerance))
  }
}

# Prints how many times faster `fun` is than the fastest of `peers`. A `target`
# is the ratio wanted. `agree` is NULL where the peer is only a yardstick.
compare <- function(name, fun, peers = list(), target = NULL,
                    agree = agree_within(1e-7)) {
  if (!is_wanted(name)) {
    return(invisible())
  }
  ours <- measure(fun)
  line <- sprintf("  %-46s %9s", name, format_time(ours$seconds))
  theirs <- Filter(Negate(is.null), lapply(c(peers), function(one) one()))
  for (one in theirs) {
    if (!is.null(agree) && !agree(ours$value, one$value)) {
      stop("gust and ", one$label, " disagree on: ", name)
    }
  }
  if (length(theirs) > 0) {
    best <- theirs[[which.min(vapply(theirs, `[[`, 0, "seconds"))]]
    ratio <- best$seconds / ours$seconds
    line <- paste0(
      line, sprintf("  %-14s %9s %7.2fx", best$label, format_time(best$seconds), ratio),
      if (!is.null(target)) sprintf("  target %gx%s", target, if (ratio < target) " MISSED" else "")
    )
  } else if (length(peers) > 0) {
    line <- paste0(line, "  no peer is installed")
  }
  cat(line, "\n", sep = "")
  invisible(ours$seconds)
}

format_time <- function(seconds) {
  unit <- findInterval(seconds, c(0, 1e-3 * 0.1, 1))
  sprintf("%.3g %s", seconds * c(1e6, 1e3, 1)[[unit]], c("us", "ms", "s")[[unit]])
}

# Normal values. Drawing hundreds of millions would take longer than the suite.
normals <- function(n, missing = 0) {
  block <- stats::rnorm(min(n, 2e7 + 3))
  block[sample.int(length(block), missing * length(block))] <- NA
  rep_len(block, n)
}
