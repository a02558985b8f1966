#' Predict with a Gaussian process
#'
#' `gp_predict()` gives means, variances, their gradients and joint covariances at any number of
#' points. `gp_loo()` predicts each training point from the others.
#'
#' Points are taken in tiles, so the memory beyond `newdata` and the result does not grow with
#' their number. Only `"covariance"` needs them all at once. A GPU keeps the models it has last
#' used, so that later calls need not send them again. Long calls show their progress in an
#' interactive session, unless `options(gust.progress = FALSE)`.
#'
#' For `n` training points, a mean or its gradient costs time in proportion to `n` at each point,
#' and a variance to `n^2`. So ask for `"mean"` alone where that will do.
#'
#' Where a formula transforms a variable, as in `y ~ log(a)`, `newdata` holds the variable `a`, and
#' gradients are with respect to the input `log(a)`. The `"exponential"` kernel has a cusp at each
#' training point, which adds nothing to the gradient there.
#'
#' @param fit A fit from [gp_fit()].
#' @param newdata The points, one per row: a matrix, data frame or [device array][to_device()]. A
#'   vector is one point, or many if there is one input. Where both sides have names, columns are
#'   matched by them, and extra ones are ignored. A row with a missing or infinite value gives `NA`.
#' @param what Any of `"mean"`, `"variance"`, `"gradient"` (of the mean), `"variance_gradient"` and
#'   `"covariance"`.
#' @param include_noise Whether variances are those of an observation, which adds `noise`, or of
#'   the process itself. `gp_predict()` cannot add a noise that was given per point.
#' @param backend Where to compute. See [gust_backends()].
#' @return A list with the names in `what`. `mean` and `variance` have a value for each point, the
#'   gradients are points by inputs, and `covariance` is points by points. Variances are never
#'   negative. If `y` was a matrix, each has a last dimension for the outputs. If `newdata` is a
#'   device array, so is each result of more than one value.
#'
#'   `gp_loo()` returns the `mean` and `variance` of each observation given the others. The trend is
#'   fitted anew each time and the hyperparameters are held. They are `NA` for a point without
#'   which the trend cannot be fitted.
#' @seealso The [methods][gp-methods] for fits, among them `predict()` and `simulate()`.
#' @examples
#' x <- cbind(a = c(0, 1, 0, 1, 0.5, 0.2), b = c(0, 0, 1, 1, 0.4, 0.7))
#' y <- x[, "a"]^2 - x[, "b"]
#' fit <- gp_fit(x, y, noise = 0)
#' gp_predict(fit, cbind(a = c(0.3, 0.8), b = 0.5), c("mean", "variance", "gradient"))
#'
#' left_out <- gp_loo(fit)
#' (y - left_out$mean) / sqrt(left_out$variance)
#' @export
gp_predict <- function(fit, newdata, what = c("mean", "variance"), include_noise = FALSE,
                       backend = getOption("gust.backend", "auto")) {
  fit <- check_fit(fit)
  if (missing(newdata)) refuse_absent("newdata")
  predict_points(fit, inputs_of(fit, newdata, "newdata"), check_what(what), include_noise, backend)
}

#' @rdname gp_predict
#' @export
gp_loo <- function(fit, include_noise = TRUE, backend = getOption("gust.backend", "auto")) {
  fit <- check_fit(fit)
  check_flag(include_noise, "include_noise")
  backend <- backend_to_factorise(fit, check_backend(backend), 1)
  n <- nrow(fit$x)
  is_needed <- rowSums(qr.Q(trend_qr(fit))^2) > 1 - 1e-10
  mean <- variance <- fit$y
  for (j in seq_along(fit$outputs)) {
    output <- fit$outputs[[j]]
    precision <- replace(cpp_gp_precisions(fit, output, backend), is_needed, NA)
    mean[, j] <- fit$y[, j] - output$weights[seq_len(n)] / precision
    latent <- pmax(output$variance / precision - output$noise - output$jitter, 0)
    variance[, j] <- latent + include_noise * output$noise
  }
  lapply(list(mean = mean, variance = variance), function(values) {
    shape_prediction(as.double(values), "mean", fit, fit$x)
  })
}

check_what <- function(what) {
  choices <- c("mean", "variance", "gradient", "variance_gradient", "covariance")
  if (!is.character(what) || length(what) == 0 || anyNA(match(what, choices))) {
    refuse("what", paste("any of", quoted(choices)), what)
  }
  if (length(what) > 1) unique.default(what) else what
}

predict_points <- function(fit, points, what, include_noise, backend) {
  backend <- check_backend(backend)
  noise <- if (check_flag(include_noise, "include_noise")) {
    common_noise(fit, "`include_noise = TRUE`")
  } else {
    double(length(fit$outputs))
  }
  points <- on_backend(points, backend)
  if (backend == "auto" && is_device_array(points) && !cpp_gp_has_double(points)) {
    return(results_beside(predict_points(fit, to_host(points), what, include_noise, "cpu"), points))
  }
  results <- with_progress("Predicting", function(report) {
    cpp_gp_predict(fit, points, what, noise, report, backend)
  })
  for (i in seq_along(what)) {
    results[[i]] <- shape_prediction(results[[i]], what[[i]], fit, points)
  }
  names(results) <- what
  results
}

common_noise <- function(fit, request) {
  if (has_noise_per_point(fit)) {
    abort(request, " needs the noise at new points, but this fit has one per training point.")
  }
  vapply(fit$outputs, `[[`, 0, "noise")
}

results_beside <- function(results, points) {
  lapply(results, function(result) if (length(result) > 1) beside(result, points) else result)
}

# `values` must be new, for they are changed in place.
shape_prediction <- function(values, what, fit, points) {
  extents <- dim(points)[[1]]
  labels <- list(dimnames(points)[[1]])
  if (what == "covariance") {
    extents <- c(extents, extents)
    labels <- c(labels, labels)
  } else if (what != "mean" && what != "variance") {
    extents <- c(extents, ncol(fit$x))
    labels <- c(labels, list(colnames(fit$x)))
  }
  if (isTRUE(fit[["several"]])) {
    extents <- c(extents, ncol(fit$y))
    labels <- c(labels, list(colnames(fit$y)))
  }
  shape <- if (length(extents) > 1) list(dim = extents) else list()
  if (any(lengths(labels) > 0)) {
    if (length(extents) > 1) shape$dimnames <- labels else shape$names <- labels[[1]]
  }
  if (!is_device_array(values)) {
    return(if (length(shape) > 0) cpp_set_attributes(values, shape) else values)
  }
  attr(values, "attributes") <- shape
  if (length(values) == 1) to_host(values) else values
}
