#' Cumulative statistics
#'
#' Each function gives, for every element of `x`, a statistic of the elements up
#' to it. The statistics are those of [moving].
#'
#' @inheritSection gust-package Missing values
#' @inheritSection gust-package Accuracy
#' @inheritParams moving
#' @inheritParams reduce
#' @param along The dimension to scan along, by number or name. `NULL` scans
#'   all elements in their order of storage, or each column of a data frame.
#' @param na.rm Whether a missing element repeats the result before it.
#'   Otherwise it makes every later result missing.
#' @param exclusive Whether to leave out the element itself, so that the first
#'   result is that of no values: see [reduce].
#' @param reverse Whether to scan from the last element to the first.
#' @param by A vector, factor or list of them, or names of columns of `x`. The
#'   scan restarts in each group. Groups need not be contiguous.
#' @return An object like `x`.
#' @seealso [reduce], `vignette("missing-values")`
#' @examples
#' cumulative_sum(c(1, NA, 3, 4), na.rm = TRUE)
#' cumulative_sum(rbind(1:3, 4:6), along = 2, exclusive = TRUE)
#' cumulative_max(c(3, 9, 1, 4, 2, 8), by = c("a", "b", "a", "b", "a", "b"))
#' @include cumulative.R
#' @name cumulative
NULL

#' @rdname cumulative
#' @export
cumulative_sum <- cumulative_function("sum")

#' @rdname cumulative
#' @export
cumulative_mean <- cumulative_function("mean")

#' @rdname cumulative
#' @export
cumulative_prod <- cumulative_function("prod")

#' @rdname cumulative
#' @export
cumulative_min <- cumulative_function("min")

#' @rdname cumulative
#' @export
cumulative_max <- cumulative_function("max")

#' @rdname cumulative
#' @export
cumulative_which_min <- cumulative_function("which_min")

#' @rdname cumulative
#' @export
cumulative_which_max <- cumulative_function("which_max")

#' @rdname cumulative
#' @export
cumulative_var <- cumulative_function("var")

#' @rdname cumulative
#' @export
cumulative_sd <- cumulative_function("sd")

#' @rdname cumulative
#' @export
cumulative_any <- cumulative_function("any")

#' @rdname cumulative
#' @export
cumulative_all <- cumulative_function("all")

#' @rdname cumulative
#' @export
cumulative_count <- cumulative_function("count")

#' @rdname cumulative
#' @export
cumulative_n_obs <- cumulative_function("n_obs")
