# What base R's functions on device arrays have in common.

#' @include device-array.R
NULL

# A method for calls in which either of the first two arguments is a device array.
set_pair_method <- function(generic, method) {
  for (signature in list(c("device_array", "ANY"), c("ANY", "device_array"))) {
    methods::setMethod(generic, signature, method, where = topenv())
  }
  methods::setMethod(generic, c("device_array", "device_array"), method, where = topenv())
}

# As check_values() and deliver(), but quicker for device arrays.
check_operand <- function(x, label) {
  if (isS4(x) && inherits(x, "device_array")) x@attributes else check_values(x, label)
}

finish <- function(values, attributes) {
  attr(values, "attributes") <- if (is.null(attributes)) list() else attributes
  if (cpp_length(values) == 1) to_host(values) else values
}

mode_of <- function(x) if (isS4(x)) x@mode else typeof(x)

# The mode that holds the values of all the operands.
common_mode <- function(operands) {
  common <- "logical"
  for (operand in operands) {
    if (common != "double" && mode_of(operand) != "logical") common <- mode_of(operand)
  }
  common
}

first_on_device <- function(operands) Find(is_device_array, operands)

is_classed <- function(x) {
  if (isS4(x)) !inherits(x, "device_array") || !is.null(x@attributes[["class"]]) else is.object(x)
}

# Dates, time series and the like have methods of their own, which need ordinary objects.
via_host <- function(.fun, ...) {
  operands <- list(...)
  to_result(with_gust_errors(do.call(.fun, lapply(operands, to_host))), first_on_device(operands))
}

to_result <- function(values, like) {
  storable <- (is.double(values) || is.integer(values) || is.logical(values)) && !is.factor(values)
  if (storable && length(values) != 1) beside(values, like) else values
}

with_gust_errors <- function(code) {
  withCallingHandlers(code, error = function(error) {
    if (!inherits(error, "gust_error")) abort(conditionMessage(error))
  })
}

# An operation of src/math/operations.h. The result is a device array without attributes, even if
# it has only one value.
operate <- function(operation, a, b = 0, mode = "double", length = cpp_length(a), each = 1,
                    constant = 0) {
  cpp_apply(operation, a, b, mode, length, each, constant)
}

with_attributes <- function(x, attributes) {
  attr(x, "attributes") <- if (is.null(attributes)) list() else attributes
  x
}

shape_only <- function(attributes) {
  attributes[names(attributes) %in% c("dim", "dimnames", "names")]
}

# The plain numbers of an array, for functions that pay no heed to its class.
unclassed <- function(x) {
  if (!is_classed(x)) {
    return(x)
  }
  with_attributes(if (x@mode == "integer64") operate("copy", x) else x, shape_only(x@attributes))
}

# The attributes of an array, without dimnames that say nothing.
shaped <- function(extents, dimnames = NULL) {
  if (any(extents > .Machine$integer.max)) {
    abort("An array may have at most ", .Machine$integer.max, " positions along a dimension.")
  }
  if (!is.null(dimnames) && (any(lengths(dimnames) > 0) || !is.null(names(dimnames)))) {
    list(dim = as.integer(extents), dimnames = dimnames)
  } else {
    list(dim = as.integer(extents))
  }
}

named <- function(names) if (length(names) > 0) list(names = names)

# A 1-d array keeps its names as dimnames.
names_in <- function(attributes) {
  if (length(attributes[["dim"]]) == 1) attributes[["dimnames"]][[1]] else attributes[["names"]]
}

# The attributes that drop() leaves.
dropped <- function(extents, dimnames) {
  kept <- extents != 1
  if (sum(kept) > 1 || all(kept)) {
    return(shaped(extents[kept], if (all(kept) || any(lengths(dimnames[kept]) > 0)) dimnames[kept]))
  }
  names <- if (any(kept)) dimnames[kept] else dimnames[lengths(dimnames) > 0]
  if (length(names) == 1) named(names[[1]])
}

# The rows and columns of a matrix, or of anything else as one column.
matrix_extents <- function(x, attributes = attributes_of(x)) {
  extents <- attributes[["dim"]]
  if (length(extents) == 2) extents else c(length(x), 1L)
}

describe_shape <- function(x) {
  extents <- format(dim(x) %||% length(x), scientific = FALSE, trim = TRUE)
  if (length(extents) == 1) paste("of length", extents) else paste(extents, collapse = " x ")
}

check_square <- function(x, name) {
  extents <- matrix_extents(x, check_operand(x, paste0("`", name, "`")))
  if (extents[[1]] != extents[[2]]) {
    abort("`", name, "` must be a square matrix, not ", describe_shape(x), ".")
  }
  extents
}

# Sums and positions of integers are exact in double precision, where the device has it.
exactly <- function(x) {
  if (x@mode != "double" && x@precision == "single" && cpp_has_double(x)) {
    attr(x, "precision") <- "double"
  }
  x
}
