# The statistics and windows in plain R, one window at a time.

# `at` is where the values `x`, and their partners `y`, are in the input.
oracle_statistic <- function(statistic, x, at = seq_along(x), y = NULL,
                             na.rm = FALSE, min_obs = 0, prob = 0.5) {
  absent <- is.na(x) | is.na(y %||% x)
  has_na <- any(is.na(c(x, y)) & !is.nan(c(x, y)))
  x <- as.double(x[!absent])
  y <- y[!absent]
  if (statistic == "n_obs") {
    return(length(x))
  }
  value <- of_present_values(statistic, x, at[!absent], y, prob)
  decided <- switch(statistic,
    which_min = ,
    which_max = TRUE,
    any = value,
    all = !value,
    FALSE
  )
  if (any(absent) && !na.rm && !decided) {
    whole <- statistic %in% c("any", "all", "count")
    return(if (has_na || whole) NA else NaN)
  }
  if (length(x) < min_obs) NA else value
}

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value

of_present_values <- function(statistic, x, at, y, prob) {
  from <- function(least, value) if (length(x) < least) NA else value
  centred <- function(a, b) sum((a - mean(a)) * (b - mean(b)))
  constant <- function(a) all(is.finite(a)) && all(a == a[1])
  switch(statistic,
    sum = sum(x),
    mean = mean(x),
    prod = prod(x),
    min = from(1, min(x)),
    max = from(1, max(x)),
    which_min = from(1, at[which(x == min(x))[1]]),
    which_max = from(1, at[which(x == max(x))[1]]),
    var = from(2, centred(x, x) / (length(x) - 1)),
    sd = from(2, sqrt(centred(x, x) / (length(x) - 1))),
    any = any(x != 0),
    all = all(x != 0),
    count = sum(x != 0),
    median = from(1, stats::median(x)),
    quantile = from(1, stats::quantile(x, prob, names = FALSE)),
    cov = from(2, centred(x, y) / (length(x) - 1)),
    cor = from(2, if (constant(x) || constant(y)) {
      NA
    } else {
      centred(x, y) / sqrt(centred(x, x) * centred(y, y))
    }),
    slope = from(2, if (constant(y)) NA else centred(x, y) / centred(y, y)),
    weighted_sum = sum(x * y),
    weighted_mean = sum((x * y)[y != 0]) / sum(y)
  )
}

oracle_groups <- function(by, n) {
  if (is.null(by)) list(seq_len(n)) else split(seq_len(n), match(by, by))
}

# For each row that remains: its `row`, the rows `at` of its window, or NULL if
# it has none, and their `offsets` in a complete window.
oracle_windows <- function(n, width, align = "right", edges = "na", lag = 0,
                           step = 1, by = NULL, index = NULL, ties = "include",
                           ...) {
  widths <- rep_len(width, n)
  windows <- lapply(oracle_groups(by, n), function(rows) {
    found <- lapply(seq_along(rows), function(k) {
      window <- if (is.null(index)) {
        window_in_rows(k, length(rows), widths[rows[k]], align, lag)
      } else {
        window_in_time(k, index[rows], widths[rows[k]], align, lag, ties)
      }
      window$at <- if (window$complete || edges == "partial") rows[window$at]
      c(window, row = rows[k])
    })
    complete <- vapply(found, `[[`, TRUE, "complete")
    since <- seq_along(rows) - match(TRUE, complete)
    stepped <- step == 1 | (!is.na(since) & since >= 0 & since %% step == 0)
    found[stepped & (complete | edges != "drop")]
  })
  windows <- unlist(unname(windows), recursive = FALSE)
  windows[order(vapply(windows, `[[`, 0, "row"))]
}

window_in_rows <- function(k, n, width, align, lag) {
  reach <- min(width, 4 * (n + abs(lag)))
  first <- k - lag - switch(align,
    right = reach - 1,
    center = (reach - 1) %/% 2,
    left = 0
  )
  wanted <- first + seq_len(reach) - 1
  exists <- wanted >= 1 & wanted <= n
  list(
    at = wanted[exists], offsets = which(exists),
    complete = all(exists) || is.infinite(width)
  )
}

window_in_time <- function(k, times, width, align, lag, ties) {
  now <- times[k] - lag
  inside <- switch(align,
    right = times > now - width & times <= now,
    center = times > now - width / 2 & times <= now + width / 2,
    left = times >= now & times < now + width
  )
  if (ties == "past") inside <- inside & seq_along(times) <= k
  list(at = which(inside), complete = TRUE)
}

# Applies `fun` to each series of `x` along a dimension.
oracle_along <- function(x, along, fun) {
  if (is.null(dim(x))) {
    return(fun(x, seq_along(x)))
  }
  turn <- c(along, seq_along(dim(x))[-along])
  places <- matrix(aperm(array(seq_along(x), dim(x)), turn), dim(x)[[along]])
  results <- lapply(seq_len(ncol(places)), function(j) {
    as.double(fun(x[c(places[, j])], c(places[, j])))
  })
  aperm(array(unlist(results), c(length(results[[1]]), dim(x)[-along])), order(turn))
}

oracle_moving <- function(statistic, x, width, ..., y = NULL, along = 1,
                          na.rm = FALSE, min_obs = 1, weights = NULL,
                          prob = 0.5) {
  n <- if (is.null(dim(x))) length(x) else dim(x)[[along]]
  windows <- oracle_windows(n, width, ...)
  if (!is.null(weights)) statistic <- paste0("weighted_", statistic)
  oracle_along(x, along, function(series, places) {
    partner <- if (length(y) == length(x)) y[places] else y
    vapply(windows, function(window) {
      at <- window[["at"]]
      if (is.null(at)) {
        return(NA_real_)
      }
      as.double(oracle_statistic(
        statistic, series[at], at, weights[window$offsets] %||% partner[at],
        na.rm, min_obs, prob
      ))
    }, 0)
  })
}

substituted <- function(x, na_value) {
  if (is.null(na_value)) x else replace(x, is.na(x), na_value)
}

oracle_cumulative <- function(statistic, x, along = 1, na.rm = FALSE,
                              na_value = NULL, exclusive = FALSE,
                              reverse = FALSE, by = NULL) {
  oracle_moving(
    statistic, substituted(x, na_value), Inf,
    align = if (reverse) "left" else "right",
    lag = exclusive * if (reverse) -1 else 1,
    by = by, along = along, na.rm = na.rm, min_obs = 0
  )
}

oracle_reduce <- function(statistic, x, along = NULL, na_value = NULL,
                          by = NULL, ...) {
  x <- substituted(x, na_value)
  of <- function(values, at = seq_along(values)) {
    as.double(oracle_statistic(statistic, values[at], at, ...))
  }
  kept <- setdiff(seq_along(dim(x)), along)
  if (!is.null(by)) {
    groups <- split(seq_along(by), addNA(factor(by), ifany = TRUE))
    oracle_along(x, along, function(series, places) {
      vapply(groups, function(at) of(series, at), 0)
    })
  } else if (is.null(along) || length(kept) == 0) {
    of(c(x))
  } else {
    apply(x, kept, function(values) of(c(values)))
  }
}

oracle_ewma <- function(x, alpha, na.rm = FALSE, min_obs = 1, by = NULL,
                        along = 1) {
  oracle_along(x, along, function(series, places) {
    for (rows in oracle_groups(by, length(series))) {
      values <- series[rows]
      level <- NA
      for (k in which(!is.na(values))) {
        level <- if (is.na(level)) values[k] else alpha * values[k] + (1 - alpha) * level
        values[k] <- level
      }
      last <- cummax(seq_along(values) * !is.na(values))
      result <- c(NA, values)[last + 1]
      result[cumsum(!is.na(values)) < min_obs] <- NA
      if (!na.rm) result[cumsum(is.nan(values)) > 0] <- NaN
      if (!na.rm) result[cumsum(is.na(values) & !is.nan(values)) > 0] <- NA
      series[rows] <- result
    }
    series
  })
}
