# Universal kriging as the textbooks write it, in plain R.

gp_kernels <- c("matern52", "gaussian", "matern32", "exponential")
gp_quantities <- c("mean", "variance", "gradient", "variance_gradient", "covariance")

oracle_covariance <- function(a, b, model) {
  rho <- switch(model$kernel,
    matern52 = function(r) (1 + sqrt(5) * r + 5 * r^2 / 3) * exp(-sqrt(5) * r),
    gaussian = function(r) exp(-r^2 / 2),
    matern32 = function(r) (1 + sqrt(3) * r) * exp(-sqrt(3) * r),
    exponential = function(r) exp(-r)
  )
  apart <- lapply(seq_len(ncol(a)), function(k) {
    abs(outer(a[, k], b[, k], "-")) / model$lengthscale[[k]]
  })
  model$variance * if (model$form == "product") {
    Reduce(`*`, lapply(apart, rho))
  } else {
    rho(sqrt(Reduce(`+`, lapply(apart, `^`, 2))))
  }
}

oracle_gp <- function(model, new, joint = TRUE) {
  terms <- function(x) {
    cbind(1, x)[, seq_len(switch(model$trend, zero = 0, constant = 1, ncol(x) + 1)), drop = FALSE]
  }
  solved <- function(a, b) if (nrow(a) > 0) solve(a, b) else b
  n <- nrow(model$x)
  own <- oracle_covariance(model$x, model$x, model) + diag(model$noise, n)
  cross <- oracle_covariance(model$x, new, model)
  basis <- terms(model$x)
  information <- crossprod(basis, solve(own) %*% basis)
  trend <- solved(information, crossprod(basis, solve(own, model$y)))
  residuals <- model$y - basis %*% trend
  weights <- solve(own, cross)
  rest <- t(terms(new)) - crossprod(basis, weights)
  list(
    mean = drop(terms(new) %*% trend + crossprod(weights, residuals)),
    variance = model$variance - colSums(cross * weights) +
      colSums(rest * solved(information, rest)),
    covariance = if (joint) {
      oracle_covariance(new, new, model) - crossprod(cross, weights) +
        crossprod(rest, solved(information, rest))
    },
    trend = drop(trend),
    log_likelihood = -c(
      n * log(2 * pi) + determinant(own)$modulus + sum(residuals * solve(own, residuals))
    ) / 2
  )
}

# Central differences of a quantity of the oracle, points by inputs.
oracle_gradient <- function(model, new, quantity, step = 1e-6) {
  vapply(seq_len(ncol(new)), function(k) {
    shift <- step * (col(new) == k)
    moved <- oracle_gp(model, rbind(new + shift, new - shift), joint = FALSE)[[quantity]]
    drop(matrix(moved, ncol = 2) %*% c(1, -1)) / (2 * step)
  }, double(nrow(new)))
}

random_points <- function(n, d) matrix(stats::runif(n * d), n, d)

# The arguments of gp_fit(), with every hyperparameter given.
random_gp <- function(n, d, kernel = "matern52", form = "radial", trend = "constant",
                      noise = 0.01) {
  x <- random_points(n, d)
  list(
    x = x, y = rowSums(sin(4 * x)) + stats::rnorm(n, sd = 0.1), kernel = kernel, form = form,
    trend = trend, lengthscale = stats::runif(d, 0.3, 0.8) * sqrt(d),
    variance = stats::runif(1, 0.5, 3), noise = noise
  )
}

fit_of <- function(model, ...) {
  do.call(gp_fit, utils::modifyList(model, list(...)))
}

expect_as_oracle <- function(model, new, what = gp_quantities, fit = fit_of(model)) {
  info <- paste(model$kernel, model$form, model$trend, toString(c(dim(model$x), nrow(new))))
  found <- gp_predict(fit, new, what)
  expected <- oracle_gp(model, new, "covariance" %in% what)
  for (name in intersect(what, names(expected))) {
    expect_values(found[[name]], expected[[name]], 1e-9, scale = 1, info = paste(name, info))
  }
  for (name in grep("gradient", what, value = TRUE)) {
    slopes <- oracle_gradient(model, new, if (name == "gradient") "mean" else "variance")
    expect_values(found[[name]], slopes, 1e-5, scale = 1, info = paste(name, info))
  }
  expect_values(logLik(fit), expected$log_likelihood, 1e-9, info = info)
  expect_values(coef(fit)$trend, expected$trend, 1e-8, scale = 1, info = info)
}

known_gp <- function(x, y, lengthscale, noise = 0, kernel = "gaussian") {
  gp_fit(x, y, kernel, trend = "zero", lengthscale = lengthscale, variance = 1, noise = noise)
}
