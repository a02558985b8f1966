# src/r/device_array.cpp reads and makes these, and docs/architecture.md gives
# the saved format.
methods::setClass("device_array", slots = c(
  payload = "raw",
  mode = "character",
  precision = "character",
  attributes = "list",
  backend = "character",
  version = "integer"
))

#' Device arrays
#'
#' `to_device()` copies a vector, matrix or array to a device. gust's functions
#' work on it there and leave their results there, so that a chain of calls
#' moves no data. `to_host()` brings it back.
#'
#' A device array is a value, like any R object: changing a copy leaves the
#' original alone. It has [dim()], [length()], [dimnames()], [names()],
#' [print()], [str()], [as.vector()], [as.numeric()], [as.matrix()] and
#' [as.array()]. Base R's arithmetic, subscripts and matrix algebra work on it
#' too: see [device-elementwise], [device-parts], [device-summaries],
#' [device-products] and [device-solvers].
#'
#' It survives [saveRDS()] and being sent to a worker. It then returns to its
#' back end at first use, or to the best device that the machine has. R's
#' garbage collector frees its memory, and gust prompts it as the device fills.
#'
#' @param x For `to_device()`, a double, integer, logical or `integer64` vector,
#'   matrix or array, with any attributes, or a device array. For the others,
#'   any object.
#' @param backend `"cuda"`, `"opencl"`, `"cpu"`, or `"auto"` for the best
#'   device. That is the CPU if there is no GPU with the precision, so a script
#'   runs unchanged on a laptop.
#' @param precision `"single"` rounds doubles, and the results computed from the
#'   array, to about seven digits. It halves the memory, and is the only choice
#'   on a device without double precision. Integers are stored exactly, but such
#'   a device computes with them in single precision. A device array keeps its
#'   precision by default.
#' @return `to_device()` returns a device array. `to_host()` returns an ordinary
#'   object, which in double precision is identical to the one that went in.
#'   `device_wait()` returns when all queued work has finished, which matters
#'   only for timing.
#' @examples
#' x <- to_device(cbind(a = 1:5, b = c(2, 4, 8, 16, 32)))
#' smooth <- moving_mean(x, 2)
#' smooth
#' to_host(smooth)
#' @aliases device_array-class show,device_array-method
#' @export
to_device <- function(x, backend = getOption("gust.backend", "auto"),
                      precision = c("double", "single")) {
    if (missing(x)) refuse_absent("x")
  backend <- check_backend(backend)

  precision <- if (missing(precision) && is_device_array(x)) {
    x@precision
  } else {
    check_choice(precision, c("double", "single"), "precision")
  }
  if (is_device_array(x)) {
    if (precision == x@precision && backend %in% c("auto", cpp_home(x))) {
      return(x)
    }
    x <- to_host(x)
  }
  if (is.data.frame(x)) {
    abort("`x` must not be a data frame. Convert it with as.matrix() first.")
  }
  attributes <- check_values(x, "`x`")

  like <- empty_device_array
  attr(like, "mode") <- if (has_class(attributes, "integer64")) "integer64" else typeof(x)
  attr(like, "precision") <- precision
  array <- cpp_to_device(x, like, backend)
  attr(array, "attributes") <- as.list(attributes)
  array
}

# Copying this is much faster than new().
empty_device_array <- new("device_array", version = 1L)

#' @rdname to_device
#' @export
to_host <- function(x) {
  if (!is_device_array(x)) {
    return(x)
  }
  values <- cpp_set_attributes(cpp_to_host(x, Inf), x@attributes)
  if (is.null(attr(oldClass(values), "package"))) values else asS4(values)
}

#' @rdname to_device
#' @export
is_device_array <- function(x) {
  isS4(x) && inherits(x, "device_array")
}

#' @rdname to_device
#' @export
device_wait <- function() {
  cpp_device_wait()
}
