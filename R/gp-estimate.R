# Maximum likelihood for one output. The search is over logarithms of the lengthscales, relative to
# each input's spread, and of at most one more number. That is the noise as a share of the variance,
# or the variance where a noise is given. A variance that only scales the whole covariance is
# profiled out.

# Below this share of the variance, rounding would roughen the likelihood too much to climb.
least_noise <- function(n) {
  max(1e-12, 1e-14 * n)
}

estimate_hyperparameters <- function(fit, y, given, backend, tick) {
  ranges <- ranges_of(fit$x)
  ranges[ranges == 0] <- 1
  if (is.null(given$lengthscale)) check_variation(ranges, "Each input", 1e300)
  size <- max(abs(y))
  check_variation(size, "`y`", 1e140)
  scale <- sqrt(mean(qr.resid(trend_qr(fit), y)^2))
  if (scale <= 1e-13 * size) {
    return(hyperparameters_of_exact_trend(given, ranges, size, length(y)))
  }

  # In units of `scale`, so that tolerances and starting points suit any response.
  unit <- scale^2
  scaled <- given
  for (name in c("variance", "noise")) {
    if (!is.null(given[[name]])) scaled[[name]] <- given[[name]] / unit
    if (!all(is.finite(as.double(scaled[[name]])))) {
      abort("`", name, "` is too large for the spread of `y`. Rescale one of them.")
    }
  }
  space <- search_space(fit$x, ranges, scaled)
  evaluate <- likelihood_function(fit, y / scale, space, backend, tick)
  best <- maximise_likelihood(evaluate, space, length(y))
  at <- space$decode(best$parameters)
  variance <- given$variance %||% (best$variance * unit)
  list(
    lengthscale = at$lengthscale, variance = variance,
    noise = given$noise %||% (at$share * variance),
    profiled = is.na(at$variance), converged = best$converged
  )
}

# Where the trend leaves nothing to explain, the likelihood has no maximum.
hyperparameters_of_exact_trend <- function(given, ranges, size, n) {
  size <- max(size, sqrt(given$noise %||% 0))
  variance <- given$variance %||% (.Machine$double.eps * if (size > 0) size else 1)^2
  list(
    lengthscale = given$lengthscale %||% ranges, variance = variance,
    noise = given$noise %||% (least_noise(n) * variance)
  )
}

# Bounds, starting points (one per row), and the hyperparameters that a point stands for.
search_space <- function(x, ranges, given) {
  free <- if (is.null(given$lengthscale)) ncol(x) else 0
  extra <- if (is.null(given$noise)) {
    "noise"
  } else if (is.null(given$variance) && any(given$noise > 0)) {
    "variance"
  } else {
    "none"
  }
  all_noise <- 1 / (given$variance %||% 1)
  bounds <- switch(extra,
    noise = c(least_noise(nrow(x)), 1e6 * max(all_noise, 1)),
    variance = c(1e-8, 1e10)
  )
  levels <- switch(extra,
    noise = pmax(c(1e-6, 1e-2, 0.5) * all_noise, bounds[[1]]),
    variance = c(0.1, 1, 100)
  )
  # The range, unless outliers or a long tail have stretched it.
  spreads <- 3 * apply(unname(x), 2, stats::IQR)
  spreads <- ifelse(spreads > 0, pmin(spreads, ranges), ranges)
  spacings <- vapply(seq_len(free), function(k) typical_spacing(x[, k]) / spreads[[k]], 0)
  # From about the distance between neighbours to more than that across the design.
  scales <- seq(log(nrow(x)^(-1 / ncol(x)) / 2), log(2 * sqrt(ncol(x))), length.out = 5)
  grid <- expand.grid(scale = if (free > 0) scales else 0, level = log(levels %||% 1))
  list(
    free = free, extra = extra,
    lower = log(c(pmin(spacings, 1 / nrow(x)) / 10, bounds[1])),
    upper = log(c((1e3 * (ranges / spreads))[seq_len(free)], bounds[2])),
    starts = cbind(matrix(rep(grid$scale, free), nrow(grid)), if (extra != "none") grid$level),
    levels = grid$level,
    decode = function(parameters) {
      last <- exp(parameters[free + 1])
      variance <- if (extra == "variance") last else given$variance
      list(
        lengthscale = given$lengthscale %||% (spreads * exp(parameters[seq_len(free)])),
        variance = variance %||% NA_real_,
        share = if (extra == "noise") last else given$noise / (variance %||% 1)
      )
    }
  )
}

typical_spacing <- function(values) {
  gaps <- diff(sort(unique(values)))
  if (length(gaps) > 0) stats::median(gaps) else 1
}

# A function of the parameters that gives minus the log-likelihood, and its gradient if asked.
likelihood_function <- function(fit, y, space, backend, tick) {
  n <- length(y)
  function(parameters, with_gradient) {
    tick()
    at <- space$decode(parameters)
    share <- rep_len(at$share, n)
    least <- least_noise(n)
    repeat {
      found <- cpp_gp_likelihood(
        fit, at$lengthscale, y, pmax(share, least), at$variance, with_gradient, backend
      )
      if (!is.null(found)) break
      least <- next_jitter(least, n)
    }
    gradient <- if (with_gradient) {
      by_log_share <- found$by_noise * share
      c(found$by_log_lengthscale[seq_len(space$free)], switch(space$extra,
        noise = sum(by_log_share),
        variance = (n - found$misfit / at$variance) / 2 - sum(by_log_share[share > least])
      ))
    }
    list(
      parameters = parameters, value = -log_likelihood(found, found$variance, n),
      gradient = gradient, variance = found$variance, converged = TRUE
    )
  }
}

# Few points often give several maxima, and make it cheap to look for them. The search ends when
# three climbs have reached the highest.
maximise_likelihood <- function(evaluate, space, n) {
  if (ncol(space$starts) == 0) {
    return(evaluate(double(), FALSE))
  }
  starts <- promising_starts(evaluate, space, max(1, min(round(2 * (300 / n)^2), 12)))
  summits <- list()
  for (i in seq_len(nrow(starts))) {
    summits[[i]] <- climb(evaluate, starts[i, ], space, n)
    values <- vapply(summits, `[[`, 0, "value")
    if (sum(values < min(values) + 0.01) >= 3) break
  }
  summits[[which.min(values)]]
}

# At most `count`: the best of the grid, then by turns one with unequal lengthscales and the best at
# another level of noise.
promising_starts <- function(evaluate, space, count) {
  ranking <- function(starts) order(apply(starts, 1, function(start) evaluate(start, FALSE)$value))
  best <- ranking(space$starts)
  on_grid <- space$starts[best[order(duplicated(space$levels[best]))], , drop = FALSE]
  if (count <= 2 || space$free < 2) {
    return(utils::head(on_grid, count))
  }
  # Multiples of irrational numbers scatter evenly, and draw nothing from the random stream.
  scattered <- on_grid[rep_len(1:3, 3 * count), , drop = FALSE]
  steps <- pi * log(seq_len(space$free) + 1.5)
  scattered[, seq_len(space$free)] <- log(0.1) + log(100) * outer(seq_len(3 * count), steps) %% 1
  turns <- order(c(1, 3, 5, 2 * seq_len(3 * count)))
  utils::head(rbind(on_grid[1:3, ], scattered[ranking(scattered), ])[turns, ], count)
}

# The best point that L-BFGS-B visits. It is stopped when it has long gained next to nothing, since
# near a singular covariance its line searches would go on chasing rounding error.
climb <- function(evaluate, start, space, n) {
  latest <- best <- NULL
  history <- double()
  callCC(function(stop_early) {
    at <- function(parameters) {
      if (!identical(parameters, latest$parameters)) {
        latest <<- evaluate(parameters, TRUE)
        if (is.null(best) || latest$value < best$value) best <<- latest
        history <<- c(best$value, history)
        if (isTRUE(history[7] - best$value < 1e-5 * n)) stop_early(NULL)
      }
      latest
    }
    result <- stats::optim(
      start, function(point) at(point)$value, function(point) at(point)$gradient,
      method = "L-BFGS-B", lower = space$lower, upper = space$upper,
      control = list(fnscale = n, lmm = 25, maxit = 500)
    )
    best$converged <<- result$convergence != 1
  })
  best
}
