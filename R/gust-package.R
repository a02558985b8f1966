#' @section Options:
#' \describe{
#'   \item{`gust.backend`}{The default `backend` of every function: `"auto"`,
#'     `"cuda"`, `"opencl"` or `"cpu"`. See [gust_backends()].}
#'   \item{`gust.threads`}{The most CPU threads to use. The default is the
#'     cores this process may use, given its affinity, its control group's
#'     quota and `OMP_THREAD_LIMIT`; two under `_R_CHECK_LIMIT_CORES_`; and one
#'     in a forked child. Results do not depend on it.}
#'   \item{`gust.cuda_device`, `gust.opencl_device`}{Which device of a back end
#'     to use, counted from 1 in the order of [gust_backends()].}
#'   \item{`gust.device_memory`}{The most bytes to hold on a device. Ordinary R
#'     objects larger than this are streamed through in pieces.}
#'   \item{`gust.progress`}{Whether long predictions and searches show their
#'     progress. By default they do in interactive sessions.}
#'   \item{`gust.opencl_double`}{`FALSE` treats OpenCL devices as having no
#'     double precision.}
#'   \item{`gust.vector_bits`}{The widest vector instructions to use on the
#'     CPU: 512, 256 or 128. Results do not depend on it.}
#' }
#'
#' @section Missing values:
#' A statistic is `NA` if its values hold an `NA`, and otherwise `NaN` if they
#' hold a `NaN`. `na.rm = TRUE` skips both. `Inf` is a value. `which_min`,
#' `which_max` and `n_obs` always skip missing values, and `any` and `all` are
#' three-valued, as in base R.
#'
#' @section Accuracy:
#' A result depends only on its own values, never on one that has left the
#' window or belongs to another group. Sums and means are within one unit in
#' the last place of the exact result, unless the terms cancel by more than
#' about 1e8 (1e4 in single precision). The mean of equal values is that value
#' and their variance is 0. Products do not overflow or underflow on the way.
#' The same call on the same device gives the same bits every time.
#'
#' Sums, and the means made from them, overflow if a sum of some of their terms
#' passes 1.8e308. Variances and the statistics of pairs need deviations between
#' about 1e-154 and 1e154. On a GPU in single precision, the limits are 3e38, and
#' 1e-19 to 1e19.
#'
#' @section Errors:
#' Errors are conditions of class `gust_error`.
#'
#' @seealso [moving], [reduce], [cumulative], [to_device()], [gp_fit()], [nn_search()]
#' @useDynLib gust, .registration = TRUE
#' @importFrom Rcpp evalCpp
#' @importFrom methods new show Arith Compare Logic Math Math2 Summary
#' @importFrom tools R_user_dir
"_PACKAGE"
