reduce_function <- function(statistic, prob = NULL) {
  extra <- if (statistic == "quantile" && is.null(prob)) "prob"
  wrapper <- function(x, along = NULL, ..., na.rm = FALSE, na_value = NULL,
                      min_obs = 0, by = NULL,
                      backend = getOption("gust.backend", "auto")) {
    if (...length() > 0) refuse_dots(...)
    if (missing(x)) refuse_absent("x")
    if (!is.null(extra)) required(extra, environment())
    request <- list(
      statistic = statistic,
      na.rm = !missing(na.rm) && check_flag(na.rm, "na.rm"),
      na_value = if (!is.null(na_value)) check_na_value(na_value, na.rm),
      min_obs = if (missing(min_obs)) 0 else check_whole(min_obs, "min_obs", 0),
      backend = check_backend(backend),
      along = along, dim = NULL, by = by,
      parameter = if (statistic == "quantile") check_prob(prob)
    )
    cpp_reduce(x, request) %||%
      if (is.data.frame(x)) reduce_columns(x, request) else reduce_array(x, request)
  }
  with_argument(wrapper, extra, after = 2)
}

reduce_array <- function(x, request) {
  attributes <- check_reducible(x, request, "`x`")
  x <- on_backend(x, request$backend)
  request <- resolve_along(request, x, attributes, several = is.null(request$by))
  if (!is.null(request$by)) {
    request$groups <- find_ordered_groups(request$by, request$dim[[request$along]], x)
  }
  reduce_values(x, attributes, request)
}

check_reducible <- function(x, request, label) {
  complex <- is.complex(x) && request$statistic %in% c("sum", "prod", "mean")
  check_values(x, label, complex)
}

reduce_values <- function(x, attributes, request, label = "`x`") {
  x <- substitute_complex(x, request$na_value)
  if (is.complex(x)) request$na_value <- NULL
  if (is.object(x)) check_statistic_applies(request$statistic, attributes, label)
  values <- cpp_reduce(x, request)
  bare <- length(attributes) == !is.null(attributes[["dim"]])
  if (bare && is.null(request$groups) && length(request$dim) - length(request$along) <= 1) {
    return(deliver(values, NULL))
  }
  if (length(request$dim) != length(attributes[["dimnames"]])) {
    attributes[["dimnames"]] <- NULL
  }
  deliver(values, reduced_attributes(
    attributes, request$dim, request$along, request$groups$names,
    request$statistic
  ))
}

# A complex number is missing if either part is, and is replaced as a whole.
substitute_complex <- function(x, na_value) {
  if (is.null(na_value)) {
    x
  } else if (is.complex(x)) {
    replace(x, is.na(x), na_value)
  } else if (is.complex(na_value)) {
    refuse("na_value", "a real number, as `x` is not complex", na_value)
  } else {
    x
  }
}

reduce_columns <- function(x, request) {
  if (length(request$along) == 2 || is_across_columns(request$along)) {
    return(reduce_array(matrix_of(x), request))
  }
  request <- take_key_columns(request, x)
  request$groups <- find_ordered_groups(request$by, nrow(x))
    request$along <- 1
  keys <- request$groups$keys
  rows <- if (is.null(keys)) 1L else length(keys[[1]])

  results <- lapply(request$computed, function(j) {
    column <- .subset2(x, j)
    label <- column_label(column_names(x)[[j]])
    attributes <- check_reducible(column, request, label)
    request$dim <- extents_of(column, attributes)
    values <- reduce_values(column, attributes, request, label)
    if (length(dim(column)) < 2) {
      return(unname(values))
    }
    dim(values) <- c(rows, dim(column)[-1])
    if (!is.null(dimnames(column))) dimnames(values) <- c(list(NULL), dimnames(column)[-1])
    values
  })
  names(results) <- names(x)[request$computed]

  frame_like(x, c(name_keys(keys), results), .set_row_names(rows))
}

name_keys <- function(keys) {
  defaults <- paste0("group", if (length(keys) > 1) seq_along(keys))
  given <- names(keys) %||% character(length(keys))
  if (length(keys) > 0) names(keys) <- ifelse(nzchar(given), given, defaults)
  keys
}
