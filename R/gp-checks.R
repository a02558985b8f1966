# Checks of what is given to a Gaussian process, and of a fit that comes back.

check_same_rows <- function(x, y) {
  if (nrow(y) != nrow(x)) {
    abort("`y` must have a value for each of the ", nrow(x), " points of `x`, not ", nrow(y), ".")
  }
}

ranges_of <- function(x) {
  apply(unname(x), 2, function(input) diff(range(input)))
}

check_variation <- function(sizes, label, limit) {
  extreme <- sizes[sizes > limit | (sizes > 0 & sizes < 1 / limit)]
  if (length(extreme) > 0) {
    abort(
      label, " must vary by between ", 1 / limit, " and ", limit, ", not by ",
      format(extreme[[1]]), ". Rescale it."
    )
  }
}

check_trend <- function(fit) {
  if (fit$trend == "linear" && trend_qr(fit)$rank <= ncol(fit$x)) {
    abort(
      "`trend` \"linear\" needs more points than inputs, and no input that is constant or a ",
      "linear function of the others. Drop such inputs, or use trend = \"constant\"."
    )
  }
}

trend_qr <- function(fit) {
  terms <- matrix(1, nrow(fit$x), fit$trend != "zero")
  qr(if (fit$trend == "linear") cbind(terms, sweep(fit$x, 2, fit$centre)) else terms)
}

# A list for each output, with NULL for what is to be estimated.
given_hyperparameters <- function(fit, lengthscale, variance, noise) {
  outputs <- ncol(fit$y)
  if (!is.null(lengthscale)) lengthscale <- check_lengthscale(lengthscale, fit)
  if (!is.null(variance)) {
    variance <- check_amounts(variance, "variance", 1, NULL, outputs)
  }
  if (!is.null(noise)) noise <- check_noise(noise, nrow(fit$x), outputs)
  lapply(seq_len(outputs), function(j) {
    list(lengthscale = lengthscale[, j], variance = variance[, j], noise = noise[, j])
  })
}

check_lengthscale <- function(lengthscale, fit) {
  inputs <- ncol(fit$x)
  labels <- if (is.matrix(lengthscale)) rownames(lengthscale) else names(lengthscale)
  values <- check_amounts(lengthscale, "lengthscale", inputs, "input", ncol(fit$y))
  places <- places_of_columns(labels, colnames(fit$x), "lengthscale")
  values <- values[places %||% rep_len(seq_len(nrow(values)), inputs), , drop = FALSE]
  if (!all(is.finite(3 * ranges_of(fit$x) / values + 3 / values))) {
    refuse("lengthscale", "large enough that distances do not overflow", lengthscale)
  }
  values
}

check_noise <- function(noise, points, outputs) {
  check_amounts(noise, "noise", points, "point", outputs, zero = TRUE)
}

# A matrix with a column for each output, and one row or `rows`, which is one for each `unit`.
check_amounts <- function(value, name, rows, unit, outputs, zero = FALSE) {
  value <- to_host(value)
  if (!is.numeric(value) || !all(is.finite(value) & (value > 0 | (zero & value == 0)))) {
    refuse(name, if (zero) "finite and not negative" else "finite and positive", value)
  }
  shape <- if (is.matrix(value) && outputs > 1) {
    dim(value)
  } else if (is.null(unit)) {
    c(1, length(value))
  } else {
    c(length(value), 1)
  }
  if (!shape[[1]] %in% c(1, rows) || !shape[[2]] %in% c(1, outputs)) {
    rule <- c(
      "one number",
      if (rows > 1) paste0("one per ", unit, " (", rows, ")"),
      if (outputs > 1 && is.null(unit)) paste0("one per output (", outputs, ")"),
      if (outputs > 1 && !is.null(unit)) paste("a matrix with", outputs, "columns")
    )
    refuse(name, paste(rule, collapse = " or "), value)
  }
  matrix(as.double(value), shape[[1]], outputs)
}

has_noise_per_point <- function(fit) {
  length(fit$outputs[[1]]$noise) > 1
}

# For each output, the noise of points that are added to a fit, if it has one per point.
added_noise <- function(fit, noise, points) {
  if (has_noise_per_point(fit) && is.null(noise)) {
    abort("`noise` must be given, because this fit has one per point.")
  }
  if (!has_noise_per_point(fit) && !is.null(noise)) {
    abort("`noise` must not be given, because this fit has one for all points, which is held.")
  }
  if (!is.null(noise)) noise <- check_noise(noise, points, ncol(fit$y))
  lapply(seq_len(ncol(fit$y)), function(j) if (!is.null(noise)) rep_len(noise[, j], points))
}

# What R code relies on. src/r/gp_model.cpp checks what C++ reads.
check_fit <- function(fit) {
  if (missing(fit)) refuse_absent("fit")
  if (!inherits(fit, "gust_gp") || !is.list(fit)) refuse("fit", "a fit from gp_fit()", fit)
  fit <- unclass(fit)
  version <- fit[["version"]]
  if (!identical(version, gp_format)) {
    if (!is.numeric(version) || !isTRUE(version > gp_format)) refuse_damaged_fit("version")
    abort("This fit has format ", version, ", from a later release. Update gust to use it.")
  }
  shape <- dim(fit[["y"]])
  if (length(dim(fit[["x"]])) != 2) refuse_damaged_fit("x")
  if (length(shape) != 2 || shape[[1]] != nrow(fit$x) || shape[[2]] == 0) refuse_damaged_fit("y")
  if (!is.list(fit[["outputs"]]) || length(fit$outputs) != shape[[2]]) refuse_damaged_fit("outputs")
  for (output in fit$outputs) {
    noise <- if (is.list(output)) output[["noise"]]
    if (!is.double(noise) || !any(length(noise) == c(1, shape[[1]])) || !isTRUE(all(noise >= 0))) {
      refuse_damaged_fit("noise")
    }
  }
  fit
}

refuse_damaged_fit <- function(name) {
  abort("This fit is damaged: its element `", name, "` is not valid.")
}
