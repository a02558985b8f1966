# Vectors, matrices, arrays and device arrays on their way in.

attributes_of <- function(x) {
  if (isS4(x) && is_device_array(x)) x@attributes else attributes(x)
}

extents_of <- function(x, attributes) {
  attributes[["dim"]] %||% length(x)
}

has_class <- function(attributes, classes) {
  any(c(attributes[["class"]], attributes[["oclass"]]) %in% classes)
}

# `label` names the input in messages. Returns its attributes.
check_values <- function(x, label, complex = FALSE) {
  attributes <- attributes_of(x)
  allowed <- is.double(x) || is.integer(x) || is.logical(x) ||
    (complex && is.complex(x)) || is_device_array(x)
  if (!allowed || (is.object(x) && has_class(attributes, "factor"))) {
    kind <- if (has_class(attributes, "factor")) {
      "a factor"
    } else if (is.atomic(x) && !is.null(x)) {
      typeof(x)
    } else {
      describe(x)
    }
    abort(label, " must be numeric or logical, not ", kind, ".")
  }
  attributes
}

check_statistic_applies <- function(statistic, attributes, label) {
  if (statistic %in% c("sum", "weighted_sum", "prod") &&
    has_class(attributes, c("Date", "POSIXct"))) {
    abort(label, " holds dates or times, which have no sum or product.")
  }
}

# A device array goes to the back end that was asked for by name.
on_backend <- function(x, backend) {
  if (backend == "auto" || !is_device_array(x)) x else to_device(x, backend)
}

# `x`, on the device of `other` if only that is a device array or they differ.
beside <- function(x, other) {
  if (!is_device_array(other)) {
    return(x)
  }
  precision <- if (is_device_array(x)) x@precision else other@precision
  to_device(x, cpp_home(other), precision)
}

# The second series of a statistic of pairs has the shape of `x`, or is one
# column that serves for all.
check_partner <- function(y, name, x, attributes, along) {
  label <- paste0("`", name, "`")
  if (is.data.frame(y)) y <- matrix_of(y, name)
  own <- check_values(y, label)
  extents <- extents_of(x, attributes)
  shape <- extents_of(y, own)
  same_shape <- length(shape) == length(extents) && all(shape == extents)
  one_column <- length(y) == extents[[along]] && sum(shape != 1) <= 1
  if (!same_shape && !one_column) {
    abort(
      label, " must have the shape of `x` (", paste(extents, collapse = " x "),
      ") or be one column of ", extents[[along]], " values, not ",
      paste(shape, collapse = " x "), "."
    )
  }
  if (!same_times(attributes, own)) {
    abort(label, " must have the same times as `x`. Merge the two first.")
  }
  if (same_shape && length(shape) == 2 && along == 1) {
    places <- reordering(colnames(y), colnames(x))
    if (!is.null(places)) y <- y[, places, drop = FALSE]
  }
  y
}

same_times <- function(a, b) {
  agree <- function(a, b, tolerance) is.null(a) || is.null(b) || all(abs(a - b) <= tolerance)
  agree(seconds_of(a[["index"]]), seconds_of(b[["index"]]), 0) &&
    agree(a[["tsp"]], b[["tsp"]], getOption("ts.eps"))
}

# xts holds dates as seconds too.
seconds_of <- function(index) {
  if (typeof(index) %in% c("double", "integer")) {
    as.double(unclass(index)) * if (inherits(index, "Date")) 86400 else 1
  }
}

# The partner `x` on the device of `other`. It is not rounded unless it must be.
alongside <- function(x, other) {
  if (is_device_array(x) || !is_device_array(other) || !cpp_has_double(other)) {
    return(beside(x, other))
  }
  to_device(x, cpp_home(other))
}

# Where each of `wanted` is in `names`, if those are the same in another order.
reordering <- function(names, wanted) {
  if (!identical(names, wanted) && !anyDuplicated(wanted) &&
    length(names) == length(wanted) && setequal(names, wanted)) {
    match(wanted, names)
  }
}

# The label of a column, for messages.
column_label <- function(name, argument = "x") {
  paste0("Column `", name, "` of `", argument, "`")
}

# Sets `dim` and `along`. With no `along`, all elements are one dimension.
resolve_along <- function(request, x, attributes, several = FALSE) {
  if (is.null(request$along)) {
    request$dim <- length(x)
    request$along <- 1
    if (!is.null(request$by) && length(attributes[["dim"]]) > 1 &&
      !length(x) %in% c(length(request$by), lengths(request$by)[1])) {
      abort("`by` needs `along` to say which dimension of `x` it groups.")
    }
  } else {
    request$dim <- extents_of(x, attributes)
    request$along <- check_along(request$along, attributes, several)
  }
  request
}
