#' Methods for Gaussian-process fits
#'
#' A fit from [gp_fit()] answers to R's usual functions for models.
#'
#' `plot()` shows a fit to one input with its band. For more inputs it shows leave-one-out
#' diagnostics: each observation against its prediction from the others, and the standardised
#' errors against normal quantiles.
#'
#' @param object,x A fit from [gp_fit()].
#' @param newdata Points, as for [gp_predict()]. By default the training points.
#' @param se.fit Whether to return standard errors, which leave out the noise.
#' @param interval `"confidence"` for the process, or `"prediction"` for an observation with its
#'   noise. Intervals are normal, and take the hyperparameters as known.
#' @param level The coverage of intervals and bands.
#' @param nsim The number of draws.
#' @param seed As for [stats::simulate()].
#' @param output For several outputs, which to plot, by number or name.
#' @param digits Significant digits.
#' @param include_noise Whether to draw observations, with their noise, or the process itself.
#' @inheritParams gp_predict
#' @param ... For `plot()`, graphical parameters. Otherwise not used.
#' @return `predict()` returns the means, or with `interval` a matrix of `fit`, `lwr` and `upr`.
#'   With `se.fit`, that is the element `fit` of a list that also has `se.fit`, `df` and
#'   `residual.scale`, as for [stats::predict.lm()].
#'
#'   `simulate()` returns a matrix of joint draws from the posterior, points by draws.
#'
#'   `coef()` returns a list of `lengthscale`, `variance`, `noise` and `trend`. The first three can
#'   be given to [gp_fit()].
#'
#'   `summary()` adds leave-one-out scores to what `print()` shows: the root mean squared error, the
#'   share of variance explained, and how many observations lie in their 95% intervals.
#'
#'   For several outputs, each result has a last dimension for them, and `logLik()` is their sum.
#' @examples
#' x <- c(0, 0.1, 0.25, 0.4, 0.45, 0.7, 0.9, 1)
#' fit <- gp_fit(x, sin(7 * x), noise = 0.01)
#' predict(fit, c(0.3, 0.6), interval = "prediction")
#' coef(fit)
#' AIC(fit)
#' summary(fit)
#'
#' plot(fit)
#' grid <- seq(0, 1, by = 0.02)
#' matlines(grid, simulate(fit, 3, seed = 1, newdata = grid), lty = 3)
#' @name gp-methods
NULL

#' @rdname gp-methods
#' @export
predict.gust_gp <- function(object, newdata = NULL, se.fit = FALSE,
                            interval = c("none", "confidence", "prediction"), level = 0.95,
                            backend = getOption("gust.backend", "auto"), ...) {
  if (...length() > 0) refuse_dots(...)
  fit <- check_fit(object)
  points <- if (is.null(newdata)) fit$x else inputs_of(fit, newdata, "newdata")
  interval <- check_choice(interval, c("none", "confidence", "prediction"), "interval")
  if (!check_flag(se.fit, "se.fit") && interval == "none") {
    return(predict_points(fit, points, "mean", FALSE, backend)$mean)
  }
  check_level(level)
  noise <- if (interval == "prediction") common_noise(fit, "`interval = \"prediction\"`") else 0
  found <- lapply(predict_points(fit, points, c("mean", "variance"), FALSE, backend), to_host)
  if (interval != "none") {
    sd <- sqrt(found$variance + rep(noise, each = nrow(points)))
    found$mean <- with_bounds(found$mean, stats::qnorm((1 + level) / 2) * sd)
  }
  result <- list(fit = found$mean, se.fit = sqrt(found$variance))
  result <- results_beside(result, on_backend(points, check_backend(backend)))
  if (!se.fit) {
    return(result$fit)
  }
  noise <- if (has_noise_per_point(fit)) NA_real_ else common_noise(fit)
  c(result, list(df = Inf, residual.scale = sqrt(noise)))
}

check_level <- function(level) {
  check_number(level, "level", "one number between 0 and 1", level > 0 && level < 1)
}

with_bounds <- function(mean, margin) {
  if (!is.matrix(mean)) {
    return(cbind(fit = mean, lwr = mean - margin, upr = mean + margin))
  }
  labels <- list(rownames(mean), colnames(mean), c("fit", "lwr", "upr"))
  aperm(array(c(mean, mean - margin, mean + margin), c(dim(mean), 3), labels), c(1, 3, 2))
}

#' @rdname gp-methods
#' @importFrom stats simulate
#' @export
simulate.gust_gp <- function(object, nsim = 1, seed = NULL, newdata = NULL, include_noise = FALSE,
                             backend = getOption("gust.backend", "auto"), ...) {
  if (...length() > 0) refuse_dots(...)
  fit <- check_fit(object)
  check_whole(nsim, "nsim", 1)
  if (nsim > 1e8) refuse("nsim", "at most 1e8", nsim)
  points <- if (is.null(newdata)) fit$x else inputs_of(fit, newdata, "newdata")
  found <- predict_points(fit, points, c("mean", "covariance"), include_noise, backend)
  if (!is.null(seed)) {
    check_number(seed, "seed", "NULL or an integer", abs(seed) <= .Machine$integer.max)
    stream <- globalenv()[[".Random.seed"]]
    on.exit(restore_random_stream(stream))
    set.seed(seed)
  }
  count <- nrow(points)
  outputs <- ncol(fit$y)
  mean <- matrix(to_host(found$mean), count, outputs)
  covariance <- array(to_host(found$covariance), c(count, count, outputs))
  draws <- array(NA_real_, c(count, nsim, outputs))
  known <- !is.na(mean[, 1])
  for (j in seq_len(outputs * any(known))) {
    rounding <- (nrow(fit$x) + count) * .Machine$double.eps * fit$outputs[[j]]$variance
    draws[known, , j] <- mean[known, j] + normal_draws(covariance[known, known, j], nsim, rounding)
  }
  labels <- list(rownames(points), paste0("sim_", seq_len(nsim)), colnames(fit$y))
  sides <- seq_len(2 + isTRUE(fit[["several"]]))
  draws <- array(draws, dim(draws)[sides], labels[sides])
  results_beside(list(draws), on_backend(points, check_backend(backend)))[[1]]
}

restore_random_stream <- function(stream) {
  if (is.null(stream)) {
    rm(".Random.seed", envir = globalenv())
  } else {
    global <- globalenv()
    global[[".Random.seed"]] <- stream
  }
}

# A posterior covariance is singular at training points and on fine grids, so it needs pivots.
normal_draws <- function(covariance, count, rounding) {
  root <- suppressWarnings(chol(covariance, pivot = TRUE, tol = rounding))
  normals <- matrix(stats::rnorm(nrow(root) * count), nrow(root))
  # LAPACK takes its first pivot whatever the tolerance.
  kept <- seq_len(attr(root, "rank") * (root[[1]]^2 > rounding))
  crossprod(root[kept, order(attr(root, "pivot")), drop = FALSE], normals[kept, , drop = FALSE])
}

#' @rdname gp-methods
#' @importFrom stats logLik
#' @export
logLik.gust_gp <- function(object, ...) {
  fit <- check_fit(object)
  each <- sum(fit$estimated * c(ncol(fit$x), 1, 1)) + length(fit$outputs[[1]]$trend)
  structure(
    sum(vapply(fit$outputs, `[[`, 0, "log_likelihood")),
    df = each * ncol(fit$y), nobs = length(fit$y), class = "logLik"
  )
}

#' @rdname gp-methods
#' @importFrom stats coef
#' @export
coef.gust_gp <- function(object, ...) {
  fit <- check_fit(object)
  terms <- c("(Intercept)", input_names(fit))[seq_along(fit$outputs[[1]]$trend)]
  labels <- list(lengthscale = colnames(fit$x), variance = NULL, noise = NULL, trend = terms)
  Map(function(name, rows) {
    values <- unlist(lapply(fit$outputs, `[[`, name))
    if (!isTRUE(fit[["several"]])) {
      stats::setNames(values, rows)
    } else if (name == "variance") {
      stats::setNames(values, colnames(fit$y))
    } else {
      matrix(values, ncol = ncol(fit$y), dimnames = list(rows, colnames(fit$y)))
    }
  }, names(labels), labels)
}

input_names <- function(fit) {
  colnames(fit$x) %||% paste0("x", if (ncol(fit$x) > 1) seq_len(ncol(fit$x)))
}

output_names <- function(fit) {
  if (!isTRUE(fit[["several"]])) {
    return(fit[["response"]] %||% "y")
  }
  names <- colnames(fit$y) %||% character(ncol(fit$y))
  ifelse(nzchar(names), names, paste0("y", seq_along(names)))
}
