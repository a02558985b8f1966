#' @include gp-methods.R
NULL

#' @rdname gp-methods
#' @export
print.gust_gp <- function(x, digits = 4, ...) {
  check_number(digits, "digits", "a number from 1 to 22", digits >= 1 && digits <= 22)
  fit <- check_fit(x)
  counted <- function(count, noun) paste0(count, " ", noun, if (count != 1) "s")
  cat(
    "Gaussian process: ", counted(nrow(fit$x), "point"), ", ", counted(ncol(fit$x), "input"),
    if (ncol(fit$y) > 1) paste0(", ", ncol(fit$y), " outputs"), "\n",
    "Kernel: ", fit$kernel, ", ", fit$form, ". Trend: ", fit$trend, ". Estimated: ",
    if (any(fit$estimated)) toString(names(which(fit$estimated))) else "nothing", ".\n\n",
    sep = ""
  )
  table <- do.call(cbind, lapply(fit$outputs, describe_output, fit, digits))
  colnames(table) <- output_names(fit)
  if (all(table["jitter", ] == "0")) table <- table[rownames(table) != "jitter", , drop = FALSE]
  print(table, quote = FALSE, right = TRUE)
  if (!all(vapply(fit$outputs, `[[`, NA, "converged"))) {
    cat("\nThe optimiser reached its limit of iterations, so the likelihood may not be greatest.\n")
  }
  invisible(x)
}

describe_output <- function(output, fit, digits) {
  text <- function(values) vapply(values, format, "", digits = digits)
  inputs <- input_names(fit)
  terms <- c("intercept", paste("slope", inputs))[seq_along(output$trend)]
  c(
    stats::setNames(text(output$lengthscale), paste("lengthscale", inputs)),
    variance = text(output$variance),
    noise = paste(unique(text(range(output$noise))), collapse = " to "),
    jitter = text(output$jitter),
    stats::setNames(text(output$trend), terms),
    `log-likelihood` = text(output$log_likelihood)
  )
}

#' @rdname gp-methods
#' @export
summary.gust_gp <- function(object, ...) {
  left_out <- gp_loo(object)
  errors <- object$y - left_out$mean
  mean_square <- colMeans(errors^2, na.rm = TRUE)
  scores <- cbind(
    rmse = sqrt(mean_square),
    r_squared = 1 - mean_square / colMeans(scale(object$y, scale = FALSE)^2),
    coverage = colMeans(abs(errors) <= stats::qnorm(0.975) * sqrt(left_out$variance), na.rm = TRUE)
  )
  rownames(scores) <- output_names(object)
  structure(list(fit = object, loo = scores), class = "summary.gust_gp")
}

#' @export
print.summary.gust_gp <- function(x, digits = 4, ...) {
  print(x$fit, digits = digits)
  cat("\nLeaving one out (coverage of 95% intervals):\n")
  print(x$loo, digits = digits)
  invisible(x)
}

#' @rdname gp-methods
#' @export
plot.gust_gp <- function(x, output = 1, level = 0.95, ...) {
  fit <- check_fit(x)
  names <- output_names(fit)
  j <- if (is.atomic(output)) match(output, if (is.character(output)) names else seq_along(names))
  if (length(j) != 1 || is.na(j)) refuse("output", "the number or name of one output", output)
  single <- x
  single[c("y", "outputs", "several", "response")] <-
    list(fit$y[, j, drop = FALSE], fit$outputs[j], FALSE, names[[j]])
  width <- stats::qnorm((1 + check_level(level)) / 2)
  if (ncol(fit$x) == 1) plot_band(single, width, ...) else plot_left_out(single, width, ...)
  invisible(x)
}

# An empty plot, in which the user's parameters override the defaults.
open_plot <- function(x, y, defaults, ...) {
  limits <- list(x = range(x, finite = TRUE), y = range(y, finite = TRUE), type = "n")
  do.call(graphics::plot, utils::modifyList(c(limits, defaults), list(...)), quote = TRUE)
}

plot_band <- function(fit, width, ...) {
  limits <- list(...)[["xlim"]] %||% grDevices::extendrange(fit$x)
  grid <- sort(c(seq(limits[[1]], limits[[2]], length.out = 400), fit$x))
  found <- predict_points(
    fit, matrix(grid), c("mean", "variance"), FALSE, getOption("gust.backend", "auto")
  )
  margin <- width * sqrt(found$variance)
  band <- c(found$mean - margin, rev(found$mean + margin))
  open_plot(grid, c(band, fit$y), list(xlab = input_names(fit), ylab = fit$response), ...)
  graphics::polygon(c(grid, rev(grid)), band, col = "grey85", border = NA)
  graphics::lines(grid, found$mean)
  graphics::points(fit$x, fit$y, pch = 20)
}

plot_left_out <- function(fit, width, ...) {
  left_out <- gp_loo(fit)
  if (all(is.na(left_out$mean))) abort("This fit has too few points to leave one out.")
  y <- drop(fit$y)
  sd <- sqrt(left_out$variance)
  lower <- left_out$mean - width * sd
  upper <- left_out$mean + width * sd
  layout <- graphics::par(mfrow = c(1, 2))
  on.exit(graphics::par(layout))

  labels <- list(xlab = paste("Observed", fit$response), ylab = "Predicted from the others")
  open_plot(y, c(lower, upper), labels, ...)
  graphics::abline(0, 1, lty = 2)
  graphics::segments(y, lower, y, upper, col = "grey70")
  graphics::points(y, left_out$mean, pch = 20)

  errors <- sort(((y - left_out$mean) / sd)[sd > 0])
  quantiles <- stats::qnorm(stats::ppoints(length(errors)))
  labels <- list(xlab = "Normal quantile", ylab = "Standardised error")
  open_plot(c(quantiles, -1, 1), c(errors, -1, 1), labels, ...)
  graphics::abline(0, 1, lty = 2)
  graphics::points(quantiles, errors, pch = 20)
}
