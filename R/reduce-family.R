#' Reductions along dimensions
#'
#' Each function reduces all of `x`, or some of its dimensions, to a statistic.
#' The statistics are those of [moving]. `which_min` and `which_max` give
#' positions within the dimensions that are reduced.
#'
#' With no values, `sum` and `count` are 0, `prod` is 1, `any` is `FALSE`, `all`
#' is `TRUE`, `mean` is `NaN` and the others are `NA`.
#'
#' @inheritSection gust-package Missing values
#' @inheritSection gust-package Accuracy
#' @inheritParams moving
#' @param x As for [moving]. `reduce_sum()`, `reduce_mean()` and `reduce_prod()`
#'   also take complex numbers.
#' @param along The dimensions that disappear, by number or name. For a matrix,
#'   1 is like `colSums()` and 2 like `rowSums()`. `NULL` is all elements, or
#'   each column of a data frame.
#' @param na_value A number that replaces each `NA` and `NaN` of `x`, but never
#'   a `NaN` that arises on the way. It cannot be combined with `na.rm = TRUE`.
#' @param min_obs With fewer values that are not missing, the result is `NA`,
#'   except for `n_obs`.
#' @param by A vector, factor or list of them with an entry for each position
#'   along one dimension, or names of columns of `x`. That dimension becomes the
#'   groups, named and ordered as by `factor()`, with `NA` last. Several keys
#'   give the combinations that occur, sorted by the first key first.
#' @return A single value, or a vector or array over the remaining dimensions,
#'   with their names. A data frame gives a data frame with one row, or a row
#'   for each group with the keys first; along its dimension 2 it gives a
#'   vector. A device array gives a device array, unless the result is a single
#'   value.
#' @seealso [cumulative], `vignette("missing-values")`
#' @examples
#' x <- cbind(a = c(1, NA, 3), b = c(4, 5, 6))
#' reduce_sum(x, along = 1)
#' reduce_sum(x, along = 1, na.rm = TRUE)
#' reduce_prod(x, along = 2, na_value = 10)
#'
#' reduce_mean(airquality[-6], by = "Month", na.rm = TRUE)
#' reduce_sum(Titanic, along = c("Sex", "Age"))
#' @include checks.R reduce.R
#' @name reduce
NULL

#' @rdname reduce
#' @export
reduce_sum <- reduce_function("sum")

#' @rdname reduce
#' @export
reduce_mean <- reduce_function("mean")

#' @rdname reduce
#' @export
reduce_prod <- reduce_function("prod")

#' @rdname reduce
#' @export
reduce_min <- reduce_function("min")

#' @rdname reduce
#' @export
reduce_max <- reduce_function("max")

#' @rdname reduce
#' @export
reduce_which_min <- reduce_function("which_min")

#' @rdname reduce
#' @export
reduce_which_max <- reduce_function("which_max")

#' @rdname reduce
#' @export
reduce_var <- reduce_function("var")

#' @rdname reduce
#' @export
reduce_sd <- reduce_function("sd")

#' @rdname reduce
#' @export
reduce_any <- reduce_function("any")

#' @rdname reduce
#' @export
reduce_all <- reduce_function("all")

#' @rdname reduce
#' @export
reduce_count <- reduce_function("count")

#' @rdname reduce
#' @export
reduce_n_obs <- reduce_function("n_obs")

#' @rdname reduce
#' @export
reduce_median <- reduce_function("quantile", prob = 0.5)

#' @rdname reduce
#' @export
reduce_quantile <- reduce_function("quantile")
