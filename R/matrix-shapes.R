# Reshaping device arrays, and their diagonals.

#' @include matrix-parts.R
NULL

# R checks and tidies new attributes on a stand-in, which as a sequence takes no memory.
reattributed <- function(x, setter, value) {
  stand_in <- seq_len(length(x))
  shape <- shape_only(x@attributes)
  attributes(stand_in) <- shape
  shape <- attributes(with_gust_errors(setter(stand_in, to_host(value))))
  others <- x@attributes[!names(x@attributes) %in% c("dim", "dimnames", "names")]
  with_attributes(x, c(shape, others))
}

#' @export
`dim<-.device_array` <- function(x, value) reattributed(x, `dim<-`, value)

#' @export
`dimnames<-.device_array` <- function(x, value) reattributed(x, `dimnames<-`, value)

#' @export
`names<-.device_array` <- function(x, value) reattributed(x, `names<-`, value)

#' @export
is.matrix.device_array <- function(x) length(dim(x)) == 2

#' @export
is.array.device_array <- function(x) !is.null(dim(x))

methods::setGeneric("drop")
methods::setMethod("drop", "device_array", function(x) {
  if (!any(dim(x) == 1)) {
    return(x)
  }
  others <- x@attributes[!names(x@attributes) %in% c("dim", "dimnames")]
  finish(x, c(dropped(dim(x), dimnames(x)), others))
})

methods::setGeneric("which")
methods::setMethod("which", "device_array", function(x, arr.ind = FALSE, useNames = TRUE) {
  if (x@mode != "logical") abort("`x` must be logical, not ", x@mode, ".")
  found <- cpp_which(x, FALSE)
  names <- names_in(x@attributes)
  if (!is.null(names)) names <- list(names = names[to_host(found)])
  if (check_flag(arr.ind, "arr.ind") && is.array(x)) {
    return(to_result(arrayInd(to_host(found), dim(x), dimnames(x), useNames), x))
  }
  finish(found, names)
})

diagonal_run <- function(extents) run_of(prod(extents), min(extents), step = extents[[1]] + 1)

# A matrix like the device array `like` that is zero off its diagonal.
diagonal_matrix <- function(like, values, extents, mode = mode_of(values)) {
  cpp_assemble(like, mode, prod(extents), list(
    list(values = 0, rows = run_of(prod(extents))),
    list(values = values, rows = diagonal_run(extents))
  ))
}

methods::setGeneric("diag")
methods::setMethod("diag", "device_array", function(x = 1, nrow, ncol, names = TRUE) {
  x <- unclassed(x)
  if (is.matrix(x)) {
    if (!missing(nrow) || !missing(ncol)) abort("`nrow` and `ncol` are not for a matrix `x`.")
    labels <- lapply(dimnames(x), `[`, seq_len(min(dim(x))))
    agree <- check_flag(names, "names") && length(unique(labels)) == 1
    return(finish(take(x, diagonal_run(dim(x))), if (agree) named(labels[[1]])))
  }
  if (length(dim(x)) > 2) abort("`x` must be a vector or a matrix, not ", describe_shape(x), ".")
  values <- x
  if (length(x) == 1 && missing(nrow) && missing(ncol)) {
    nrow <- trunc(as.double(x))
    values <- 1
  } else if (missing(nrow)) {
    nrow <- length(x)
  }
  if (missing(ncol)) ncol <- nrow
  extents <- c(check_whole(nrow, "nrow", 0), check_whole(ncol, "ncol", 0))
  if (length(x) == 0 && min(extents) > 0) abort("`x` must have at least one element.")
  attributes <- shaped(extents)
  finish(diagonal_matrix(x, values, extents), attributes)
})

methods::setGeneric("diag<-")
methods::setMethod("diag<-", "device_array", function(x, value) {
  if (!is.matrix(x)) abort("`x` must be a matrix, not ", describe_shape(x), ".")
  check_operand(value, "`value`")
  if (length(value) != 1 && length(value) != min(dim(x))) {
    abort("`value` must have 1 or ", min(dim(x)), " elements, not ", length(value), ".")
  }
  if (is_classed(x) || is_classed(value)) {
    return(via_host(base::`diag<-`, x, value))
  }
  write_part(x, list(diagonal_run(dim(x))), value)
})
