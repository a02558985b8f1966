# The arguments that describe windows, as the fields that cpp_move() reads.

# Checks what needs the number of rows, and adds `groups` and `times`.
resolve_window <- function(request, rows, attributes = NULL, x = NULL) {
  request$groups <- find_groups(request$by, rows, x)
  index <- request$index
  if (is.null(index) && inherits(request$width, "difftime")) {
    index <- own_times(attributes, request$along)
  }
  request <- if (is.null(index)) {
    resolve_row_window(request, rows)
  } else {
    resolve_time_window(request, check_index(index, rows))
  }
  if (!is.null(request$weights)) request <- resolve_weights(request)
  request
}

resolve_row_window <- function(request, rows) {
  if (request$ties != "include") {
    abort('`ties = "past"` needs an `index`.')
  }
  request$lag <- check_whole(request$lag, "lag", -Inf)
  request$width <- check_widths(request$width, rows, whole = TRUE)
  request
}

resolve_time_window <- function(request, index) {
  lag <- in_units_of(index, request$lag, "lag")
  request$lag <- check_number(lag, "lag", "a finite number", is.finite(lag))
  width <- in_units_of(index, request$width, "width")
  request$width <- check_widths(width, length(index), whole = FALSE)
  if (request$ties == "past" && (request$align != "right" || lag < 0)) {
    abort(
      '`ties = "past"` cannot be combined with windows that reach into the ',
      'future: it needs `align = "right"` and a `lag` from 0.'
    )
  }
  request$times <- cpp_times(index, request$groups)
  request
}

check_widths <- function(width, rows, whole) {
  width <- to_host(width)
  rule <- if (whole) "a whole number from 1" else "a positive number"
  if (!is.numeric(width) || !length(width) %in% c(1, rows)) {
    refuse("width", paste0(rule, ", Inf, or one for each of the ", rows, " rows"), width)
  }
  whole <- whole && !is.integer(width)
  width <- as_numbers(width)
  if (anyNA(width) || min(width, 1) <= 0 || (whole && any(width != floor(width)))) {
    row <- which(is.na(width) | width <= 0 | (whole & width != floor(width)))[[1]]
    name <- if (length(width) == 1) "width" else sprintf("width[%.0f]", row)
    refuse(name, paste(rule, "or Inf"), width[[row]])
  }
  width
}

resolve_weights <- function(request) {
  weights <- to_host(request$weights)
  width <- request$width
  if (!request$statistic %in% c("sum", "mean")) {
    abort("`weights` apply only to moving_sum() and moving_mean().")
  }
  if (!is.null(request$times) || length(width) != 1 || is.infinite(width)) {
    abort(
      "`weights` need one finite `width` in rows. They cannot be combined ",
      "with `index`, `width = Inf` or a width per row."
    )
  }
  if (!is.numeric(weights) || length(weights) != width || !all(is.finite(weights))) {
    refuse("weights", paste0(width, " finite numbers, as `width` is ", width), weights)
  }
  request$weights <- as_numbers(weights)
  request$statistic <- paste0("weighted_", request$statistic)
  request
}

own_times <- function(attributes, along) {
  if (!has_class(attributes, "zoo") || along != 1) {
    abort(
      "`width` is a difftime, so it needs an `index`, or the rows of a zoo ",
      "or xts object."
    )
  }
  index <- attributes[["index"]]
  if (!has_class(attributes, "xts")) {
    index
  } else if ("Date" %in% attr(index, "tclass")) {
    .Date(as.double(index) / 86400)
  } else {
    .POSIXct(as.double(index))
  }
}

check_index <- function(index, rows) {
    index <- to_host(index)
  if (inherits(index, "zoo")) index <- zoo::coredata(index)

  if (inherits(index, "POSIXlt")) index <- as.POSIXct(index)
  if (!typeof(index) %in% c("double", "integer") || is.factor(index)) {
    refuse("index", "numeric, Date, POSIXct or integer64", index)
  }
  if (length(index) != rows) {
    abort(
      "`index` must have a time for each of the ", rows, " rows, not ",
      length(index), "."
    )
  }
  index
}

in_units_of <- function(index, span, name) {
  if (!inherits(span, "difftime")) {
    span
  } else if (inherits(index, "Date")) {
    as.double(span, units = "days")
  } else if (inherits(index, c("POSIXct", "ITime"))) {
    as.double(span, units = "secs")
  } else if (inherits(index, "difftime")) {
    as.double(span, units = units(index))
  } else {
    abort(
      "`", name, "` is a difftime, but `index` has no units of time. Give ",
      "`", name, "` as a number, or `index` as Date or POSIXct."
    )
  }
}
