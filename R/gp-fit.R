#' Fit a Gaussian process
#'
#' `gp_fit()` conditions a Gaussian process on training points, and estimates by maximum likelihood
#' each hyperparameter that is left `NULL`. `gp_update()` adds points to a fit and holds its
#' hyperparameters, which is much quicker than fitting again.
#'
#' @section Model:
#' A response is a trend, plus a process with covariance `variance * rho(r)`, plus independent
#' noise. Here `r^2 = sum(((x - x') / lengthscale)^2)`, and `rho(r)` is:
#'
#' | `kernel` | `rho(r)` |
#' |---|---|
#' | `"matern52"` | `(1 + sqrt(5) * r + 5 * r^2 / 3) * exp(-sqrt(5) * r)` |
#' | `"gaussian"` | `exp(-r^2 / 2)` |
#' | `"matern32"` | `(1 + sqrt(3) * r) * exp(-sqrt(3) * r)` |
#' | `"exponential"` | `exp(-r)` |
#'
#' With `form = "product"`, `rho` is applied to each input alone and the results are multiplied,
#' as in DiceKriging. From the log parameters of mogp-emulator, `lengthscale = exp(-scale / 2)` and
#' `variance = exp(sigma)`.
#'
#' The trend is fitted by generalised least squares, and predicted variances include its
#' uncertainty.
#'
#' @section Estimation:
#' [stats::optim()] climbs the likelihood along its analytic gradient from fixed starting points,
#' so a fit is reproducible and draws no random numbers. Inputs and responses need no scaling. A
#' lengthscale is at most 1,000 times the range of its input, which marks an input with next to no
#' effect. For `n` points, an estimated noise is at least `1e-14 * max(n, 100)` times the variance.
#'
#' Repeated or crowded points can make the covariance singular to rounding. The least jitter that
#' cures this, to a power of ten, is then added to its diagonal, and `print()` shows it.
#'
#' @section Size:
#' A fit to `n` points holds `8 * n^2` bytes for each output, and takes time in proportion to
#' `n^3`. One that cannot fit in memory is refused at once.
#'
#' @param x The training points, one per row: a matrix, data frame or [device array][to_device()],
#'   or a vector if there is one input. For `gp_update()`, columns are matched as by
#'   [gp_predict()].
#' @param y The response at each point. A matrix or data frame gets a model for each column.
#'   For `gp_update()` it is on the fitted scale: if the formula has `log(y)`, give logarithms.
#' @param formula The response and the inputs, such as `y ~ a + log(b)`, `y ~ .` or
#'   `cbind(u, v) ~ a + b`.
#' @param data A data frame, list or matrix with the variables of `formula`.
#' @param kernel,form The covariance function.
#' @param trend The mean: an unknown constant, zero, or an unknown linear function of the inputs.
#' @param lengthscale One positive number, or one per input. Names are matched to the inputs. For
#'   several outputs, it may be a matrix with a column for each.
#' @param variance One positive number, or one per output.
#' @param noise The variance of the noise: one number, or one per point. `0` interpolates. For
#'   several outputs, it may be a matrix with a column for each, and one row or a row per point.
#'   `gp_update()` takes it only for a fit with a noise per point, and then needs it.
#' @param backend Where the heavy work is done. See [gust_backends()].
#' @param ... For a formula, the arguments of the default method.
#' @param fit A fit from `gp_fit()`.
#' @return A list of class `gust_gp`. It holds only ordinary R values, so it can be saved, sent to
#'   a worker, and used on any back end.
#' @seealso [gp_predict()], [gp_loo()] and the [methods][gp-methods] for fits.
#' @examples
#' runs <- expand.grid(a = 0:4 / 4, b = 0:4 / 4)
#' runs$y <- sin(4 * runs$a) + runs$b^2
#' fit <- gp_fit(y ~ a + b, runs)
#' fit
#' predict(fit, data.frame(a = 0.4, b = 0.9), interval = "confidence")
#'
#' gp_update(fit, data.frame(a = 0.4, b = 0.9), sin(1.6) + 0.81)
#'
#' # With every hyperparameter given, nothing is optimised.
#' gp_fit(1:5, c(2, 3, 5, 4, 4), lengthscale = 2, variance = 1, noise = 0.1)
#' @export
gp_fit <- function(x, ...) {
  if (missing(x) && !"formula" %in% ...names()) refuse_absent("x")
  if (missing(x)) gp_fit.formula(...) else UseMethod("gp_fit")
}

#' @rdname gp_fit
#' @export
gp_fit.default <- function(x, y, kernel = c("matern52", "gaussian", "matern32", "exponential"),
                           form = c("radial", "product"), trend = c("constant", "zero", "linear"),
                           lengthscale = NULL, variance = NULL, noise = NULL,
                           backend = getOption("gust.backend", "auto"), ...) {
  if (...length() > 0) refuse_dots(...)
  if (missing(y)) refuse_absent("y")
  backend <- check_backend(backend)
  if (backend == "auto" && is_device_array(x) && cpp_gp_has_double(x)) backend <- cpp_home(x)
  fit <- list(
    version = gp_format,
    kernel = check_choice(kernel, c("matern52", "gaussian", "matern32", "exponential"), "kernel"),
    form = check_choice(form, c("radial", "product"), "form"),
    trend = check_choice(trend, c("constant", "zero", "linear"), "trend"),
    x = training_points(to_host(x)),
    y = training_points(to_host(y), "y"),
    several = length(dim(y)) == 2
  )
  check_same_rows(fit$x, fit$y)
  given <- given_hyperparameters(fit, lengthscale, variance, noise)
  fit$estimated <- vapply(given[[1]], is.null, NA)
  backend <- backend_to_factorise(fit, backend, if (any(fit$estimated)) 60 else 1)
  fit$centre <- apply(unname(fit$x), 2, stats::median)
  check_trend(fit)

  fit$outputs <- with_progress("Fitting", function(report) {
    lapply(seq_along(given), function(j) {
      tick <- function() report((j - 1) / length(given))
      fit_output(fit, unname(fit$y[, j]), given[[j]], backend, tick)
    })
  })
  structure(fit, class = "gust_gp")
}

#' @rdname gp_fit
#' @export
gp_fit.formula <- function(formula, data = NULL, ...) {
  parsed <- parse_gp_formula(formula, data)
  fit <- gp_fit.default(parsed$x, parsed$y, ...)
  fit$response <- parsed$response
  fit$transform <- parsed$transform
  fit
}

#' @rdname gp_fit
#' @export
gp_update <- function(fit, x, y, noise = NULL, backend = getOption("gust.backend", "auto")) {
  if (missing(x)) refuse_absent("x")
  if (missing(y)) refuse_absent("y")
  check_fit(fit)
  x <- check_finite_points(inputs_of(fit, to_host(x), "x"), "x")
  outputs <- colnames(fit$y) %||% fit[["response"]]
  y <- check_finite_points(matching_points(to_host(y), "y", ncol(fit$y), outputs), "y")
  check_same_rows(x, y)
  noises <- added_noise(fit, noise, nrow(x))

  larger <- fit
  larger$x <- append_rows(fit$x, x)
  larger$y <- append_rows(fit$y, y)
  backend <- backend_to_factorise(larger, check_backend(backend), 1)
  larger$outputs <- lapply(seq_along(fit$outputs), function(j) {
    output <- fit$outputs[[j]]
    output$noise <- c(output$noise, noises[[j]])
    earlier <- list(fit = fit, output = output)
    condition_output(larger, unname(larger$y[, j]), output, backend, earlier)
  })
  larger
}

gp_format <- 1L

backend_to_factorise <- function(fit, backend, times) {
  outputs <- ncol(fit$y)
  cpp_gp_backend(backend, nrow(fit$x), ncol(fit$x), times * outputs, outputs)
}

# Row names are kept only if both sides have them.
append_rows <- function(old, new) {
  both <- rbind(old, new)
  rows <- if (!is.null(rownames(old)) && !is.null(rownames(new))) rownames(both)
  dimnames(both) <- if (!is.null(c(rows, colnames(old)))) list(rows, colnames(old))
  both
}

fit_output <- function(fit, y, given, backend, tick) {
  tick()
  level <- if (fit$trend == "zero") 0 else stats::median(y)
  found <- if (any(fit$estimated)) {
    estimate_hyperparameters(fit, y - level, given, backend, tick)
  } else {
    given
  }
  output <- c(
    found[c("lengthscale", "variance", "noise")],
    list(jitter = 0, level = level, converged = !isFALSE(found$converged))
  )
  condition_output(fit, y, output, backend, profile = isTRUE(found$profiled))
}
