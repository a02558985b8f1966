#' Factorising and solving with device arrays
#'
#' [chol()], [solve()], [backsolve()], [forwardsolve()], [chol2inv()],
#' [determinant()] and [det()] work on a [device array][to_device()], with base
#' R's arguments. They run on cuSOLVER and cuBLAS under CUDA, and on R's LAPACK
#' on the CPU. OpenCL has no library for them, so they run on the host and their
#' results are copied back. So do, on any device, `chol(pivot = TRUE)`, and
#' `solve()` and `determinant()` of a matrix with missing or infinite values.
#'
#' A singular matrix, or for `chol()` one that is not positive definite, is a
#' `gust_error`. As in base R, `solve()` also refuses a matrix whose reciprocal
#' condition number is below `tol`. That is by default the machine epsilon of
#' the array's precision: 2.2e-16, or 1.2e-7 in single precision.
#'
#' @return A device array. `determinant()` and `det()` return ordinary values.
#' @seealso [device-products]
#' @examples
#' a <- to_device(matrix(c(4, 2, 2, 3), 2))
#' solve(a, c(1, 2))
#' r <- chol(a)
#' backsolve(r, backsolve(r, c(1, 2), transpose = TRUE))
#' det(a)
#' @name device-solvers
#' @eval method_aliases(c("backsolve", "forwardsolve"), pairs = TRUE)
#' @eval method_aliases("chol2inv")
#' @aliases backsolve forwardsolve chol2inv solve solve,ANY,device_array-method
#' @exportMethod backsolve forwardsolve chol2inv solve
#' @include matrix-elementwise.R
NULL

#' @export
chol.device_array <- function(x, pivot = FALSE, ...) {
  extents <- check_square(x, "x")
  if (extents[[1]] == 0) abort("`x` must have at least one row.")
  if (check_flag(pivot, "pivot")) {
    return(via_host(chol, x, pivot = TRUE, ...))
  }
  finish(cpp_chol(x, extents), shaped(extents, if (is.matrix(x)) dimnames(x)))
}

#' @method solve device_array
#' @export
solve.device_array <- function(a, b, tol = NULL, ...) {
  extents <- check_square(a, "a")
  if (extents[[1]] == 0) abort("`a` must have at least one row.")
  own <- if (is.matrix(a)) dimnames(a)
  if (missing(b)) {
    b <- diagonal_matrix(a, 1, extents)
    b <- with_attributes(b, shaped(extents, list(NULL, own[[1]])))
  }
  sides <- matrix_extents(b, check_operand(b, "`b`"))
  if (sides[[1]] != extents[[1]] || sides[[2]] == 0) {
    abort("`b` must have ", extents[[1]], " rows and a column, but is ", describe_shape(b), ".")
  }
  single <- !any(vapply(list(a, b), \(x) isS4(x) && x@precision == "double", NA))
  tol <- tol %||% if (single) 2^-23 else .Machine$double.eps
  check_number(tol, "tol", "one number", TRUE)
  a <- beside_only(a, b)
  values <- cpp_solve(a, extents, b, sides, largest_sum(a, extents, 1), tol)
  finish(values, if (is.matrix(b)) shaped(sides, list(own[[2]], colnames(b))) else named(own[[2]]))
}

# An ordinary `x` goes to the device of `other`.
beside_only <- function(x, other) if (isS4(x)) x else beside(x, other)

# S3 looks only at `a`.
methods::setGeneric("solve")
methods::setMethod("solve", c("ANY", "device_array"), function(a, b, ...) {
  if (inherits(a, "qr")) via_host(base::solve, a, b, ...) else solve.device_array(a, b, ...)
})

solve_triangular <- function(r, x, k, upper.tri, transpose, name) {
  extents <- matrix_extents(r, check_operand(r, paste0("`", name, "`")))
  sides <- matrix_extents(x, check_operand(x, "`x`"))
  most <- min(extents, sides[[1]])
  k <- k %||% extents[[2]]
  rule <- paste0("a whole number from 1 to ", most, ", the least extent of `", name, "` and `x`")
  check_number(k, "k", rule, k >= 1 && k <= most && k == floor(k))
  values <- cpp_backsolve(
    r, extents, x, sides, k, check_flag(upper.tri, "upper.tri"), check_flag(transpose, "transpose")
  )
  finish(values, if (is.matrix(x)) shaped(c(k, sides[[2]])))
}

methods::setGeneric("backsolve")
set_pair_method("backsolve", function(r, x, k = ncol(r), upper.tri = TRUE, transpose = FALSE, ...) {
  solve_triangular(r, x, k, upper.tri, transpose, "r")
})

methods::setGeneric("forwardsolve")
set_pair_method("forwardsolve", function(l, x, k = ncol(l), upper.tri = FALSE, transpose = FALSE) {
  solve_triangular(l, x, k, upper.tri, transpose, "l")
})

methods::setGeneric("chol2inv")
methods::setMethod("chol2inv", "device_array", function(x, size = NCOL(x), ...) {
  extents <- matrix_extents(x)
  rule <- paste("a whole number from 1 to", min(extents))
  check_number(size, "size", rule, size >= 1 && size <= min(extents) && size == floor(size))
  finish(cpp_chol2inv(x, extents, size), shaped(c(size, size)))
})

#' @export
determinant.device_array <- function(x, logarithm = TRUE, ...) {
  check_flag(logarithm, "logarithm")
  found <- cpp_determinant(x, check_square(x, "x"), is.finite(reduce_whole("sum", x)))
  modulus <- structure(if (logarithm) found[[1]] else exp(found[[1]]), logarithm = logarithm)
  structure(list(modulus = modulus, sign = as.integer(found[[2]])), class = "det")
}
