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
    names(values) <- names
  # Constants are copied, so that a later assignment cannot change the fit.
  constants <- Filter(Negate(is.null), values[!varies])
  environment <- list2env(constants, parent = environment %||% globalenv())
  for (input in expressions) check_row_by_row(input, values[varies], environment, rows)
  list(expressions = expressions, variables = names[varies], environment = environment)
}

# An input such as I(a / max(a)) would make each prediction depend on the other rows asked about.
check_row_by_row <- function(input, columns, environment, rows) {
  of_rows <- function(some) as.double(eval(input, lapply(columns, `[`, some), environment))
  ends <- c(1, rows)
  alone <- tryCatch(vapply(ends, of_rows, 0), error = function(error) NULL)
  if (!isTRUE(all.equal(alone, of_rows(seq_len(rows))[ends]))) {
    abort(
      "`formula` must compute each input from one row alone, but ", deparse1(input),
      " depends on the others. Compute it beforehand, or use scale()."
    )
  }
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
  # The columns of a data frame are taken as they are, since a formula may use text or times.
  if (is.data.frame(points)) {
    places <- places_of_columns(names(points), transform$variables, name)
    columns <- .subset(points, places %||% seq_along(points))
    labels <- if (.row_names_info(points) > 0) row.names(points)
  } else {
    points <- matching_points(points, name, length(transform$variables), transform$variables)
    columns <- columns_of(points)
    labels <- rownames(points)
  }
  inputs <- evaluating(paste0("The formula for `", name, "`"), {
    names(columns) <- transform$variables
    compute <- function(input) eval(input, columns, transform$environment)
    lapply(transform$expressions, compute)
  })
  inputs <- structure(inputs, names = colnames(fit$x), class = "data.frame")
  inputs <- as_points(`attr<-`(inputs, "row.names", .set_row_names(nrow(points))), name)
  rownames(inputs) <- labels
  beside(inputs, points)
}
