#' Elementwise operations on device arrays
#'
#' Arithmetic, comparison, logic and mathematical functions work on a
#' [device array][to_device()] where it lives, with base R's recycling, types
#' and attributes. One operand may be an ordinary vector or matrix, which is
#' copied to the device each time unless it is a single value.
#'
#' These are the [Arith], [Compare], [Logic], [Math] and [Math2] groups, `!`,
#' [xor()], [is.na()], [is.nan()], [is.finite()], [is.infinite()], `pmin()` and
#' `pmax()`. For ordinary objects, gust's `pmin()` and `pmax()` are base R's.
#'
#' @section Differences from base R:
#' * A result with one value is an ordinary R value.
#' * A result is missing wherever base R's is, but may be `NaN` for `NA` or the
#'   reverse.
#' * No warning is given when a `NaN` arises or an integer overflows to `NA`:
#'   that would mean waiting for the device after every operation.
#' * Functions such as `exp()` may differ in their last few bits.
#' * A result is in single precision if all its device arrays are. An ordinary
#'   operand is then rounded to single precision too.
#' * An array with a class, such as `Date`, `ts` or `integer64`, is copied to
#'   the host so that its own methods apply, and the result is copied back.
#'
#' @param ... Device arrays on one device, or ordinary vectors and matrices.
#' @param na.rm Whether to ignore missing values.
#' @return A device array.
#' @seealso [device-products], [device-summaries], [device-parts],
#'   [device-solvers], and `vignette("matrices", package = "gust")`.
#' @examples
#' m <- to_device(matrix(c(-2, 0.5, NA, 4, 9, -1), 2))
#' m * c(1, 10) + 1
#' sqrt(pmax(m, 0))
#' !is.na(m) & m > 0
#' @name device-elementwise
#' @eval method_aliases(c("Arith", "Compare", "Logic"), pairs = TRUE)
#' @eval method_aliases(c("Math", "Math2", "log"))
#' @aliases Arith,device_array,missing-method
#' @exportMethod Arith Compare Logic Math Math2 log
#' @include matrix-operands.R
NULL

# For roxygen2.
method_aliases <- function(generics, pairs = FALSE) {
  classes <- if (pairs) c("device_array,ANY", "ANY,device_array", "device_array,device_array")
  paste("@aliases", outer(generics, classes %||% "device_array", sprintf, fmt = "%s,%s-method"))
}

# The mode of a result of arithmetic.
arithmetic_mode <- function(operation, a, b) {
  if (mode_of(a) == "double" || mode_of(b) == "double") {
    return("double")
  }
  if (operation == "/" || operation == "^") "double" else "integer"
}

operator_method <- function(is_arithmetic) {
  force(is_arithmetic)
  function(e1, e2) {
    cpp_combine(.Generic, e1, e2, is_arithmetic) %||%
      combine(.Generic, e1 %||% logical(), e2 %||% logical(), is_arithmetic)
  }
}

combine <- function(operation, a, b, is_arithmetic) {
  first <- check_operand(a, "The first operand")
  second <- check_operand(b, "The second operand")
  if (!is.null(first[["class"]]) || !is.null(second[["class"]])) {
    return(via_host(operation, a, b))
  }
  counts <- c(cpp_length(a), cpp_length(b))
  count <- if (min(counts) == 0) 0 else max(counts)
  attributes <- if (is.null(second) && counts[[2]] > 0 && counts[[1]] %% counts[[2]] == 0) {
    first
  } else {
    combined_attributes(a, b, first, second, counts, count)
  }
  if (!is_arithmetic && length(attributes) > 0) attributes <- shape_only(attributes)
  mode <- if (is_arithmetic) arithmetic_mode(operation, a, b) else "logical"
  finish(cpp_apply(operation, a, b, mode, count, 1, 0), attributes)
}

combined_attributes <- function(a, b, first, second, counts, count) {
  extents <- list(first[["dim"]], second[["dim"]])
  is_array <- lengths(extents) > 0
  conform <- if (all(is_array)) {
    length(extents[[1]]) == length(extents[[2]]) && all(extents[[1]] == extents[[2]])
  } else {
    !any(is_array & counts < count & counts != 1)
  }
  if (!conform) {
    abort(
      "The operands do not conform: one is ", describe_shape(a), " and the other ",
      describe_shape(b), "."
    )
  }
  if (count > 0 && count %% min(counts) != 0) {
    warning("longer object length is not a multiple of shorter object length", call. = FALSE)
  }
  attributes <- c(if (counts[[1]] == count) first, if (counts[[2]] == count) second)
  if (!is.null(attributes[["dim"]])) attributes[names(attributes) == "names"] <- NULL
  attributes[!duplicated(names(attributes))]
}

# For an operation on one operand.
transform_values <- function(operation, x, mode, attributes = x@attributes) {
  finish(cpp_apply(operation, x, 0, mode, cpp_length(x), 1, 0), attributes)
}

set_pair_method("Arith", operator_method(TRUE))
set_pair_method("Compare", operator_method(FALSE))
set_pair_method("Logic", operator_method(FALSE))

methods::setMethod("Arith", c("device_array", "missing"), function(e1, e2) {
  if (.Generic != "-" && .Generic != "+") abort("`", .Generic, "` needs two operands.")
  if (is_classed(e1)) {
    return(via_host(.Generic, e1))
  }
  operation <- if (.Generic == "-") "negate" else "copy"
  transform_values(operation, e1, arithmetic_mode(.Generic, e1, 0L))
})

test_values <- function(test, x) {
  if (is_classed(x)) {
    return(via_host(test, x))
  }
  transform_values(test, x, "logical", shape_only(x@attributes))
}

#' @export
`!.device_array` <- function(x) test_values("!", x)

#' @export
is.na.device_array <- function(x) test_values("is.na", x)

#' @export
is.nan.device_array <- function(x) test_values("is.nan", x)

#' @export
is.finite.device_array <- function(x) test_values("is.finite", x)

#' @export
is.infinite.device_array <- function(x) test_values("is.infinite", x)

# S4 can dispatch on `...` only if all of it has one class, which pmax(x, 0) has not.
has_device_array <- function(...) {
  for (operand in list(...)) {
    if (isS4(operand) && is_device_array(operand)) {
      return(TRUE)
    }
  }
  FALSE
}

#' @rdname device-elementwise
#' @export
pmin <- function(..., na.rm = FALSE) {
  if (has_device_array(...)) extremes("pmin", list(...), na.rm) else base::pmin(..., na.rm = na.rm)
}

#' @rdname device-elementwise
#' @export
pmax <- function(..., na.rm = FALSE) {
  if (has_device_array(...)) extremes("pmax", list(...), na.rm) else base::pmax(..., na.rm = na.rm)
}

extremes <- function(name, operands, na.rm) {
  operation <- if (check_flag(na.rm, "na.rm")) paste(name, "na.rm") else name
  counts <- NULL
  for (operand in operands) {
    if (!is.null(check_operand(operand, paste0("Each argument of ", name, "()"))[["class"]])) {
      return(do.call(via_host, c(name, operands, na.rm = na.rm)))
    }
    counts <- c(counts, cpp_length(operand))
  }
  count <- if (min(counts) == 0) 0 else max(counts)
  if (count > 0 && any(count %% counts != 0)) {
    warning("an argument will be fractionally recycled", call. = FALSE)
  }
  mode <- common_mode(c(operands, 0L))
  start <- if (isS4(operands[[1]])) 1 else Position(isS4, operands)
  values <- operands[[start]]
  for (operand in operands[-start]) values <- operate(operation, values, operand, mode, count)
  finish(values, if (counts[[1]] == count) attributes_of(operands[[1]]))
}
