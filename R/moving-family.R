#' Moving-window statistics
#'
#' Each function computes a statistic over a window that moves along `x`. No
#' result is affected by a value outside its window, and the time per element
#' does not grow with the width (for quantiles it grows logarithmically, and
#' with `weights` linearly).
#'
#' A window is aligned, shifted by `lag`, tested against the ends of its group,
#' and then stepped.
#'
#' @section Statistics:
#' * `sum`, `mean` and `prod` are always double.
#' * `min` and `max` keep integers, `Date` and `POSIXct`.
#' * `which_min` and `which_max` give the position in `x` of the first extreme
#'   value. They skip missing values.
#' * `var` and `sd` divide by n - 1 and are `NA` below two values.
#' * `any` and `all` are three-valued. A value that is not zero is true.
#' * `count` is how many values are not zero, and `n_obs` how many are not
#'   missing.
#' * `median` and `quantile` are of type 7, the default of [stats::quantile()].
#' * `cov`, `cor` and `slope` take pairs; `na.rm` skips incomplete ones. `slope`
#'   regresses `x` on `y`. `cor` is `NA` where either side is constant, and
#'   `slope` where `y` is.
#' * `weighted_mean` has a weight for each row of `x`.
#'
#' @inheritSection gust-package Missing values
#' @inheritSection gust-package Accuracy
#'
#' @param x A double, integer, logical or `integer64` vector, matrix or array;
#'   a `ts`, `zoo` or `xts` object; a data frame, which is worked on column by
#'   column; or a [device array][to_device()].
#' @param y,w A second series, or a weight for each row: in the shape of `x`,
#'   or one column that serves for all, or the name of a column of `x`. Columns
#'   with the same names as those of `x` are matched by name.
#' @param width The rows in a window: a whole number from 1, `Inf` for
#'   everything so far, or one width for each row. With `index` it is a length
#'   of time: a positive number in the units of `index`, or a `difftime`. A
#'   `difftime` without `index` uses the times of a `zoo` or `xts` object.
#' @param prob One probability.
#' @param ... Must be empty.
#' @param align `"right"` ends the window at its row and `"left"` starts it
#'   there. An even `"center"` window takes its extra row from the future.
#' @param edges What becomes of a window that sticks out of the series or its
#'   group: `"na"` gives `NA`, `"partial"` uses the rows that exist, and
#'   `"drop"` removes the row. With `width = Inf` or `index`, every row has a
#'   window and `edges` does not apply.
#' @param na.rm Whether to skip `NA` and `NaN`.
#' @param min_obs A window with fewer values that are not missing gives `NA`,
#'   except for `n_obs`. With 0, a window of no values gives the same as
#'   [reduce] does.
#' @param lag Moves the window this many rows, or this length of time, into the
#'   past. A negative lag moves it into the future.
#' @param step Computes only every `step`-th row of each group, from its first
#'   complete window.
#' @param weights For `moving_sum()` and `moving_mean()`: `width` finite
#'   numbers, oldest first. They are never rescaled, and a mean divides by the
#'   weights of the values that it used.
#' @param by A vector, factor or list of them that puts rows into groups, or
#'   names of columns of `x`. Groups need not be contiguous, and `NA` is a
#'   group. A grouped tibble supplies its own. There must be fewer than 2^31
#'   rows.
#' @param index The time of each row, or the name of a column of `x`: numeric,
#'   `Date`, `POSIXct` or `integer64`, not missing and not decreasing within a
#'   group. The window at time `t` is `(t - width, t]`,
#'   `(t - width / 2, t + width / 2]` or `[t, t + width)`.
#' @param ties `"past"` hides later rows that have the same time.
#' @param along The dimension to move along, by number or name. 1 is down the
#'   columns.
#' @param backend Where to compute: `"auto"`, `"cuda"`, `"opencl"` or `"cpu"`.
#'   See [gust_backends()].
#'
#' @return An object like `x`, with its names, times and class, less the rows
#'   that `edges = "drop"` or `step` leave out. Columns named by `by`, `index`,
#'   `y` or `w` come back unchanged. A device array gives a device array, unless
#'   the result is a single value.
#' @seealso [moving_ewma()], [cumulative], [reduce],
#'   `vignette("moving-averages")`, `vignette("moving-statistics")`
#' @examples
#' moving_mean(c(1, 2, 4, 8, 16), 2)
#' moving_mean(co2, 12, align = "center", edges = "drop")
#' moving_median(airquality$Ozone, 7, na.rm = TRUE, min_obs = 4)
#'
#' # Within groups, over the last three days
#' weather <- airquality[c("Month", "Day", "Temp")]
#' head(moving_max(weather, 3, by = "Month", index = "Day"))
#'
#' # Each index against the DAX
#' returns <- diff(log(EuStockMarkets))
#' tail(moving_cor(returns, returns[, "DAX"], 250))
#' @include checks.R moving.R
#' @name moving
NULL

#' @rdname moving
#' @export
moving_sum <- moving_function("sum")

#' @rdname moving
#' @export
moving_mean <- moving_function("mean")

#' @rdname moving
#' @export
moving_prod <- moving_function("prod")

#' @rdname moving
#' @export
moving_min <- moving_function("min")

#' @rdname moving
#' @export
moving_max <- moving_function("max")

#' @rdname moving
#' @export
moving_which_min <- moving_function("which_min")

#' @rdname moving
#' @export
moving_which_max <- moving_function("which_max")

#' @rdname moving
#' @export
moving_var <- moving_function("var")

#' @rdname moving
#' @export
moving_sd <- moving_function("sd")

#' @rdname moving
#' @export
moving_any <- moving_function("any")

#' @rdname moving
#' @export
moving_all <- moving_function("all")

#' @rdname moving
#' @export
moving_count <- moving_function("count")

#' @rdname moving
#' @export
moving_n_obs <- moving_function("n_obs")

#' @rdname moving
#' @export
moving_median <- moving_function("quantile", prob = 0.5)

#' @rdname moving
#' @export
moving_quantile <- moving_function("quantile")

#' @rdname moving
#' @export
moving_cov <- moving_function("cov", "y")

#' @rdname moving
#' @export
moving_cor <- moving_function("cor", "y")

#' @rdname moving
#' @export
moving_slope <- moving_function("slope", "y")

#' @rdname moving
#' @export
moving_weighted_mean <- moving_function("weighted_mean", "w")

#' Exponentially weighted moving average
#'
#' Each result is `alpha * x + (1 - alpha) * previous`, starting from the first
#' value.
#'
#' @inheritParams moving
#' @param alpha The weight of the newest value: above 0, and at most 1.
#' @param na.rm Whether a missing value repeats the last result. Otherwise it
#'   makes every later result missing.
#' @param min_obs Results are `NA` until this many values have been seen.
#' @param by A vector, factor or list of them, or names of columns of `x`. The
#'   average restarts in each group.
#' @return An object like `x`.
#' @examples
#' moving_ewma(c(10, 20, NA, 20), alpha = 0.5, na.rm = TRUE)
#' @export
moving_ewma <- function(x, alpha, ..., na.rm = FALSE, min_obs = 1, by = NULL,
                        along = 1,
                        backend = getOption("gust.backend", "auto")) {
  if (...length() > 0) refuse_dots(...)
  if (missing(x)) refuse_absent("x")
  if (missing(alpha)) refuse_absent("alpha")
  accumulate(x, list(
    statistic = "ewma",
    parameter = check_number(
      alpha, "alpha", "one number above 0 and at most 1",
      alpha > 0 && alpha <= 1
    ),
    na.rm = check_flag(na.rm, "na.rm"),
    min_obs = check_whole(min_obs, "min_obs", 0),
    backend = check_backend(backend),
    along = along, dim = NULL, by = by
  ))
}
