cumulative_function <- function(statistic) {
  force(statistic)
  function(x, along = 1, ..., na.rm = FALSE, na_value = NULL,
           exclusive = FALSE, reverse = FALSE, by = NULL,
           backend = getOption("gust.backend", "auto")) {
    if (...length() > 0) refuse_dots(...)
    if (missing(x)) refuse_absent("x")
    if (is.complex(na_value)) refuse("na_value", "a real number", na_value)
    accumulate(x, list(
      statistic = statistic,
      na.rm = !missing(na.rm) && check_flag(na.rm, "na.rm"),
      na_value = if (!is.null(na_value)) check_na_value(na_value, na.rm),
      exclusive = !missing(exclusive) && check_flag(exclusive, "exclusive"),
      reverse = !missing(reverse) && check_flag(reverse, "reverse"),
      backend = check_backend(backend),
      min_obs = 0, along = along, dim = NULL, by = by
    ))
  }
}

accumulate <- function(x, request) {
  values <- cpp_scan(x, request)
  if (!is.null(values)) {
    return(values)
  }
  if (is.data.frame(x)) {
    return(accumulate_columns(x, request))
  }
  attributes <- check_values(x, "`x`")
  x <- on_backend(x, request$backend)
  request <- resolve_along(request, x, attributes)
  if (!is.null(request$by)) {
    request$groups <- find_groups(request$by, request$dim[[request$along]], x)
  }
  accumulate_values(x, attributes, request, "`x`")
}

accumulate_values <- function(x, attributes, request, label) {
  check_statistic_applies(request$statistic, attributes, label)
  deliver(cpp_scan(x, request), same_shape_attributes(attributes, request$statistic))
}

accumulate_columns <- function(x, request) {
  if (is_across_columns(request$along)) {
    return(across_columns(x, function(values) accumulate(values, request)))
  }
  request <- take_key_columns(request, x)
  request$groups <- find_groups(request$by, nrow(x))
  request$along <- 1
  results <- lapply(request$computed, function(j) {
    column <- .subset2(x, j)
    label <- column_label(column_names(x)[[j]])
    attributes <- check_values(column, label)
    request$dim <- extents_of(column, attributes)
    accumulate_values(column, attributes, request, label)
  })
  replace_columns(x, request$computed, results)
}
