# The formula interface, in which the right-hand side only lists the inputs.

parse_gp_formula <- function(formula, data) {
  if (!inherits(formula, "formula") || length(formula) != 3) {
    abort("`formula` must have a response and inputs, as in y ~ a + b.")
  }
  data <- to_host(data)
  if (is.matrix(data)) data <- as.data.frame(data)
  if (!is.null(data) && !is.list(data)) refuse("data", "a data frame, list or matrix", data)
  frame <- evaluating("`formula`", stats::model.frame(formula, data, na.action = stats::na.pass))
  terms <- attr(frame, "terms")
  if (length(attr(terms, "order")) == 0 || any(attr(terms, "order") > 1) ||
    attr(terms, "intercept") == 0 || !is.null(attr(terms, "offset"))) {
    abort(
      "`formula` must only list inputs, as in y ~ a + b, not ", deparse1(formula),
      ". A Gaussian process finds interactions itself, and `trend` sets its mean."
    )
  }
  if (identical(attr(frame, "row.names"), seq_len(nrow(frame)))) rownames(frame) <- NULL
  used <- apply(attr(terms, "factors") > 0, 2, which)
  if (1 %in% used) abort("`formula` must not have its response among its inputs.")
  columns <- function(some) {
    training_points(frame_like(frame, .subset(frame, some), .row_names_info(frame, 0L)), "data")
  }
  x <- columns(used)
  y <- frame[[1]]
  if (NCOL(y) == 1) y <- as.vector(columns(1))
  # These remember what scale() and the like found in the training data.
  expressions <- as.list(attr(terms, "predvars"))[-1][used]
  list(
    x = x, y = y, response = names(frame)[[1]],
    transform = transform_of(expressions, data, environment(formula), nrow(x))
  )
}

# How to compute the inputs from the variables. NULL where new points hold the inputs themselves:
# if those are the variables, or are taken out of a table as in `y ~ x[, 1]`.
transform_of <- function(expressions, data, environment, rows) {
  names <- unique(unlist(lapply(expressions, all.vars)))
  values <- lapply(names, function(name) data[[name]] %||% get0(name, environment))
  varies <- vapply(values, NROW, 0) == rows
  if (all(vapply(expressions, is.name, NA)) || any(vapply(values[varies], NCOL, 0) > 1)) {
    return(NULL)
  }
  list(expressions = expressions, variables = names[varies], environment = environment)
}

evaluating <- function(label, code) {
  tryCatch(code, error = function(error) {
    abort(label, " cannot be evaluated: ", conditionMessage(error), ".")
  })
}

# New points, with the columns of a fit's training points.
inputs_of <- function(fit, points, name) {
  transform <- fit[["transform"]]
  if (is.null(transform)) {
    return(matching_points(points, name, ncol(fit$x), colnames(fit$x)))
  }
  variables <- matching_points(points, name, length(transform$variables), transform$variables)
  columns <- stats::setNames(columns_of(variables), transform$variables)
  inputs <- evaluating(paste0("The formula for `", name, "`"), {
    compute <- function(input) as.double(eval(input, columns, transform$environment))
    vapply(transform$expressions, compute, double(nrow(variables)))
  })
  labels <- list(rownames(variables), colnames(fit$x))
  beside(matrix(inputs, nrow(variables), ncol(fit$x), dimnames = labels), variables)
}
