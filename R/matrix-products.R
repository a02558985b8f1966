#' Matrix products of device arrays
#'
#' `%*%`, [crossprod()], [tcrossprod()] and [t()] work on a
#' [device array][to_device()] where it lives, with base R's rules for vectors
#' and dimnames. One operand may be an ordinary vector or matrix.
#'
#' Products run on cuBLAS under CUDA, on CLBlast under OpenCL and on R's BLAS on
#' the CPU. If gust was built without the library, they run on the host, which
#' the column `algebra` of [gust_backends()] says. They agree with base R to
#' rounding. `crossprod(x)` and `tcrossprod(x)` are exactly symmetric.
#'
#' @return A device array, or an ordinary 1 x 1 matrix.
#' @seealso [device-elementwise], [device-solvers]
#' @examples
#' x <- to_device(cbind(1, age = c(23, 31, 47, 52)))
#' crossprod(x)
#' x %*% c(0.5, 2)
#' t(x)
#' @name device-products
#' @eval method_aliases(c("%*%", "crossprod", "tcrossprod"), pairs = TRUE)
#' @aliases crossprod tcrossprod
#' @exportMethod "%*%" crossprod tcrossprod
#' @include matrix-elementwise.R
NULL

# They are primitives, and so already generic, from R 4.4.
if (!is.primitive(crossprod)) {
  methods::setGeneric("crossprod")
  methods::setGeneric("tcrossprod")
}

set_pair_method("%*%", function(x, y) multiply(x, y, FALSE, FALSE))
set_pair_method("crossprod", function(x, y = NULL, ...) multiply(x, y, TRUE, FALSE))
set_pair_method("tcrossprod", function(x, y = NULL, ...) multiply(x, y, FALSE, TRUE))

multiply <- function(x, y, turn_x, turn_y) {
  is_square <- is.null(y) && (turn_x || turn_y)
  other <- if (is_square) x else y
  first <- check_operand(x, "`x`")
  second <- check_operand(other, "`y`")
  if (is_square) turn_y <- !turn_x
  # The dimensions of `x` and of `y` that the result has.
  rows <- 1L + turn_x
  columns <- 2L - turn_y
  left <- first[["dim"]]
  right <- second[["dim"]]
  if (length(left) != 2) {
    first <- NULL
    left <- left_vector_extents(length(x), right, turn_x, turn_y)
  }
  if (length(right) != 2) {
    second <- NULL
    is_column <- if (turn_y) is.null(first) || left[[1]] != 1 else length(other) == left[[3 - rows]]
    right <- if (is_column) c(length(other), 1) else c(1, length(other))
  }
  if (left[[3 - rows]] != right[[3 - columns]]) {
    abort(
      "`x` and `y` do not conform: `x` is ", describe_shape(x), " and `y` is ",
      describe_shape(y), "."
    )
  }
  dimnames <- if (length(first) > 1 || length(second) > 1) {
    paired_dimnames(first[["dimnames"]][rows], second[["dimnames"]][columns])
  }
  attributes <- shaped(c(left[[rows]], right[[columns]]), dimnames)
  finish(cpp_multiply(x, left, turn_x, y, right, turn_y), attributes)
}

# A vector on the left is a row if that fits, and otherwise a column.
left_vector_extents <- function(count, right, turn_x, turn_y) {
  is_row <- !turn_x && if (length(right) == 2) count == right[[1 + turn_y]] else !turn_y
  if (is_row) c(1, count) else c(count, 1)
}

# Each is NULL or a list of one, which may be named.
paired_dimnames <- function(rows, columns) {
  if (!is.null(rows) || !is.null(columns)) c(rows %||% list(NULL), columns %||% list(NULL))
}

#' @export
t.device_array <- function(x) {
  attributes <- x@attributes
  if (!is.null(attributes[["class"]])) {
    return(via_host(t, x))
  }
  if (length(attributes[["dim"]]) > 2) {
    abort("`x` must be a vector or a matrix, not ", describe_shape(x), ".")
  }
  extents <- matrix_extents(x, attributes)
  dimnames <- if (length(attributes[["dim"]]) == 2) {
    attributes[["dimnames"]][2:1]
  } else {
    paired_dimnames(NULL, attributes[["dimnames"]] %||% list(attributes[["names"]]))
  }
  attributes[c("dim", "dimnames", "names")] <- NULL
  values <- if (min(extents) > 1) cpp_transpose(x, extents[[1]], extents[[2]]) else x
  finish(values, c(shaped(extents[2:1], dimnames), attributes))
}
