#' Summaries of device arrays
#'
#' These work on a [device array][to_device()] where it lives, with base R's
#' arguments:
#'
#' * the [Summary] group (`sum()`, `prod()`, `min()`, `max()`, `range()`,
#'   `any()` and `all()`) with a device array first, [mean()], [median()] and
#'   [anyNA()];
#' * [rowSums()], [colSums()], [rowMeans()] and [colMeans()];
#' * [sweep()], [scale()], [var()], [cov()], [cor()] and [norm()];
#' * [sort()] and `order()`, for up to about 2.1e9 elements. Ties keep their
#'   order. For ordinary objects, gust's `order()` is base R's.
#'
#' Sums and means are those of [reduce_sum()], and as accurate. A few cases are
#' computed on the host: rank correlations, `use = "pairwise.complete.obs"`,
#' `norm(x, "2")`, and arrays with a class that has methods of its own.
#'
#' @param ... Vectors of one length to sort by, the first before the others.
#' @param na.last Whether missing values go last or first; `NA` removes them.
#' @param decreasing Whether the largest goes first: one value, or one for each
#'   vector.
#' @param method For ordinary objects, as in [base::order()].
#' @return A device array, or an ordinary R value if there is only one.
#'   `range()` returns an ordinary vector.
#' @seealso [reduce] for other statistics and for groups; [device-elementwise]
#' @examples
#' x <- to_device(as.matrix(trees))
#' colMeans(x)
#' cor(x)
#' range(scale(x))
#' x[order(x[, "Height"], decreasing = TRUE)[1:3], ]
#' @name device-summaries
#' @eval method_aliases(c("Summary", "rowSums", "colSums", "rowMeans", "colMeans"))
#' @eval method_aliases(c("var", "cov", "cor"), pairs = TRUE)
#' @aliases rowSums colSums rowMeans colMeans var cov cor norm sweep
#' @aliases norm,device_array,ANY-method norm,device_array,missing-method
#' @aliases norm,ANY,missing-method
#' @aliases sweep,device_array,ANY,ANY-method sweep,ANY,ANY,device_array-method
#' @aliases sweep,device_array,ANY,device_array-method
#' @exportMethod Summary rowSums colSums rowMeans colMeans var cov cor norm sweep
#' @importFrom stats cor cov median var
#' @include matrix-elementwise.R
NULL

# A reduction without the checks and the attributes, which take longer than a small one does.
reduce_bare <- function(statistic, x, extents, along, na.rm = FALSE) {
  request <- list(statistic = statistic, na.rm = na.rm, min_obs = 0, dim = extents, along = along)
  cpp_reduce(x, request)
}

# One ordinary value from all of a device array.
reduce_whole <- function(statistic, x, na.rm = FALSE) {
  cpp_to_host(reduce_bare(statistic, exactly(x), cpp_length(x), 1, na.rm), 1)
}

methods::setMethod("Summary", "device_array", function(x, ..., na.rm = FALSE) {
  check_flag(na.rm, "na.rm")
  if (...length() == 0 && !is_classed(x)) {
    return(baseenv()[[.Generic]](summary_part(x, .Generic, na.rm, FALSE)))
  }
  operands <- list(x, ...)
  if (any(vapply(operands, is_classed, NA))) {
    return(with_gust_errors(do.call(.Generic, c(lapply(operands, to_host), na.rm = na.rm))))
  }
  finite <- .Generic == "range" && check_flag(operands[["finite"]] %||% FALSE, "finite")
  if (.Generic == "range") operands[["finite"]] <- NULL
  parts <- lapply(operands, summary_part, .Generic, na.rm, finite)
  with_gust_errors(do.call(.Generic, unname(parts)))
})

# At most two ordinary values that have the same summary as `x`, once missing values are removed.
summary_part <- function(x, name, na.rm, finite) {
  if (finite) x <- x[is.finite(x)]
  if (!is_device_array(x)) {
    return(if (na.rm) x[!is.na(x)] else x)
  }
  extreme <- function(statistic) {
    value <- as.vector(reduce_whole(statistic, x, na.rm), common_mode(list(x, 0L)))
    if (length(x) > 0 && !(na.rm && is.na(value))) value else value[0]
  }
  switch(name,
    min = ,
    max = extreme(name),
    range = c(extreme("min"), extreme("max")),
    sum = {
      total <- reduce_whole("sum", x, na.rm)
      is_integer <- x@mode != "double" && !isTRUE(abs(total) > .Machine$integer.max)
      if (is_integer) as.integer(total) else total
    },
    reduce_whole(name, x, na.rm)
  )
}

#' @export
anyNA.device_array <- function(x, recursive = FALSE) {
  # A maximum is missing only if a value is, and is exact in any precision.
  length(x) > 0 && is.na(reduce_whole("max", x))
}

#' @export
mean.device_array <- function(x, trim = 0, na.rm = FALSE, ...) {
  if (is_classed(x)) {
    return(via_host(mean, x, trim = trim, na.rm = na.rm))
  }
  check_flag(na.rm, "na.rm")
  if (check_number(trim, "trim", "one number", TRUE) <= 0 || (!na.rm && anyNA(x))) {
    return(reduce_whole("mean", x, na.rm))
  }
  sorted <- sort(with_attributes(x, NULL))
  count <- length(sorted)
  cut <- min(floor(count * trim), (count - 1) %/% 2)
  if (count == 0) NaN else mean(sorted[(cut + 1):(count - cut)])
}

#' @export
median.device_array <- function(x, na.rm = FALSE, ...) {
  if (is_classed(x)) {
    return(via_host(median, x, na.rm = na.rm))
  }
  reduce_median(exactly(x), na.rm = na.rm, backend = "auto")
}

margin_method <- function(statistic, of_rows) {
  force(statistic)
  force(of_rows)
  function(x, na.rm = FALSE, dims = 1, ...) {
    extents <- x@attributes[["dim"]]
    rank <- length(extents)
    if (rank < 2) abort("`x` must have at least two dimensions, but is ", describe_shape(x), ".")
    if (!missing(dims)) {
      rule <- paste("a whole number from 1 to", rank - 1)
      check_number(dims, "dims", rule, dims >= 1 && dims < rank && dims == floor(dims))
    }
    along <- if (of_rows) (dims + 1):rank else seq_len(dims)
    dimnames <- x@attributes[["dimnames"]][-along]
    finish(
      reduce_bare(statistic, x, extents, along, check_flag(na.rm, "na.rm")),
      if (rank - length(along) > 1) shaped(extents[-along], dimnames) else named(dimnames[[1]])
    )
  }
}

methods::setGeneric("rowSums")
methods::setGeneric("colSums")
methods::setGeneric("rowMeans")
methods::setGeneric("colMeans")
methods::setMethod("rowSums", "device_array", margin_method("sum", TRUE))
methods::setMethod("colSums", "device_array", margin_method("sum", FALSE))
methods::setMethod("rowMeans", "device_array", margin_method("mean", TRUE))
methods::setMethod("colMeans", "device_array", margin_method("mean", FALSE))

# The largest sum of absolute values along a dimension.
largest_sum <- function(x, extents, along) {
  if (cpp_home(x) == "cpu") {
    return(cpp_norm(x, extents, c("O", "I")[[along]]))
  }
  reduce_whole("max", reduce_bare("sum", operate("abs", x), extents, along))
}

matrix_norm <- function(x, type = "O") {
  if (!is.matrix(x)) abort("`x` must be a matrix, not ", describe_shape(x), ".")
  known <- c("O", "1", "I", "F", "E", "M", "2")
  letter <- if (is.character(type) && length(type) > 0) toupper(type[[1]])
  if (!isTRUE(letter %in% known)) refuse("type", paste("one of", quoted(known)), type)
  x <- unclassed(x)
  if (length(x) == 0) {
    return(0)
  }
  switch(letter,
    O = ,
    "1" = largest_sum(x, dim(x), 1),
    I = largest_sum(x, dim(x), 2),
    M = as.double(max(abs(range(x)))),
    "2" = via_host(base::norm, x, "2"),
    euclidean_norm(x)
  )
}

euclidean_norm <- function(x) {
  if (cpp_home(x) == "cpu") {
    return(cpp_norm(x, dim(x), "F"))
  }
  root_sum_of_squares <- function(x) sqrt(reduce_whole("sum", operate("square", x)))
  plain <- root_sum_of_squares(x)
  if (is.na(plain) || (plain > 1e-12 && plain < Inf)) {
    return(plain)
  }
  # The squares may have left the range of the precision.
  largest <- matrix_norm(x, "M")
  if (largest == 0 || largest == Inf) {
    return(largest)
  }
  largest * root_sum_of_squares(operate("/", x, largest))
}

methods::setGeneric("norm")
methods::setMethod("norm", c("device_array", "ANY"), function(x, type, ...) matrix_norm(x, type))
methods::setMethod("norm", c("device_array", "missing"), function(x, type, ...) matrix_norm(x))
# R's own version of this method skips the generic, and would displace Matrix's if gust loads later.
methods::setMethod("norm", c("ANY", "missing"), function(x, type, ...) norm(x, type = "O", ...))
