# Conditioning one output on the training points, with the least jitter that works.

# Completes an output from its hyperparameters. With `profile`, the variance takes its most likely
# value given the jitter, and the noise keeps its proportion.
condition_output <- function(fit, y, output, backend, earlier = NULL, profile = FALSE) {
  n <- length(y)
  y <- y - output$level
  ratio <- rep_len(output$noise / output$variance, n)
  jitter <- output$jitter / output$variance
  repeat {
    found <- cpp_gp_condition(fit, output$lengthscale, y, ratio + jitter, earlier, backend)
    if (is_sound(found, y, digits = if (jitter > 0) 7 else 3)) break
    jitter <- next_jitter(jitter, n)
    earlier <- found <- NULL
  }
  if (profile) {
    output$variance <- found$misfit / n
    output$noise <- ratio[[1]] * output$variance
  }
  output$jitter <- jitter * output$variance
  output$log_likelihood <- log_likelihood(found, output$variance, n)
  output$trend <- trend_coefficients(fit, found, output$level)
  output$weights <- found$weights
  output$factor <- found$factor
  output
}

# A factorisation can succeed on pivots that are all rounding error, or give weights so large that
# a mean would keep too few digits. Fewer will do for the very model that was asked for.
is_sound <- function(found, y, digits) {
  eps <- .Machine$double.eps
  !is.null(found) && found$least_pivot > length(y) * eps && all(is.finite(found$weights)) &&
    eps * max(abs(found$weights[seq_along(y)])) <= 10^-digits * max(abs(y))
}

# In units of the variance.
next_jitter <- function(jitter, n) {
  if (jitter >= 1) {
    abort(
      "The covariance of the training points cannot be factorised, even with jitter. ",
      "`x`, `y` or a hyperparameter is too near the limits of double precision."
    )
  }
  max(10 * jitter, 10^ceiling(log10(2 * n * .Machine$double.eps)))
}

log_likelihood <- function(found, variance, n) {
  -(n * log(2 * pi * variance) + found$log_determinant + found$misfit / variance) / 2
}

# In the units of the data. The weights are those of the centred, stretched inputs.
trend_coefficients <- function(fit, found, level) {
  weights <- found$weights[-seq_len(nrow(fit$x))]
  if (fit$trend != "linear") {
    return(weights + level)
  }
  slopes <- weights[-1] * found$stretch
  c(level + weights[[1]] - sum(slopes * fit$centre), slopes)
}
