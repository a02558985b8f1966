#' Base functions that copy a device array to the host
#'
#' These give base R's results for a [device array][to_device()], by way of a copy on the host:
#' [all.equal()], [as.data.frame()], [diff()], [ifelse()], [marginSums()], [na.omit()],
#' [proportions()], [prop.table()], [quantile()], [summary()], [unique()], [which.max()] and
#' [which.min()]. [reduce_quantile()] and [reduce_which_max()] stay on the device.
#'
#' @examples
#' proportions(to_device(matrix(1:6, 2)), 1)
#' @name device-host
#' @eval method_aliases(c("marginSums", "proportions", "prop.table", "which.max", "which.min"))
#' @aliases marginSums proportions prop.table which.max which.min
#'   coerce,device_array,logical-method
#' @exportMethod marginSums proportions prop.table which.max which.min
#' @include matrix-operands.R
NULL

#' @method all.equal device_array
#' @export
all.equal.device_array <- function(target, current, ...) {
  all.equal(to_host(target), to_host(current), ...)
}

#' @export
as.data.frame.device_array <- function(x, ...) as.data.frame(to_host(x), ...)

#' @export
diff.device_array <- function(x, ...) via_host(diff, x, ...)

#' @export
is.numeric.device_array <- function(x) x@mode != "logical"

#' @importFrom stats na.omit
#' @method na.omit device_array
#' @export
na.omit.device_array <- function(object, ...) via_host(stats::na.omit, object, ...)

#' @importFrom stats quantile
#' @method quantile device_array
#' @export
quantile.device_array <- function(x, ...) stats::quantile(to_host(x), ...)

#' @export
summary.device_array <- function(object, ...) summary(to_host(object), ...)

#' @export
unique.device_array <- function(x, ...) via_host(unique, x, ...)

# ifelse() takes the shape of its result from this.
methods::setAs("device_array", "logical", function(from) {
  `storage.mode<-`(to_host(from), "logical")
})

methods::setGeneric("marginSums")
methods::setMethod("marginSums", "device_array", function(x, margin = NULL) {
  via_host(base::marginSums, x, margin)
})

proportions_of <- function(x, margin = NULL) via_host(base::proportions, x, margin)
methods::setGeneric("proportions")
methods::setMethod("proportions", "device_array", proportions_of)
methods::setGeneric("prop.table")
methods::setMethod("prop.table", "device_array", proportions_of)

methods::setGeneric("which.max")
methods::setMethod("which.max", "device_array", function(x) base::which.max(to_host(x)))
methods::setGeneric("which.min")
methods::setMethod("which.min", "device_array", function(x) base::which.min(to_host(x)))
