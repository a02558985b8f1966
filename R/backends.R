#' Back ends
#'
#' `gust_backends()` lists the devices that gust can use, and says how to get
#' those that it cannot. `gust_last_run()` says where the last call ran.
#'
#' Every function takes a `backend`. A named one, `"cuda"`, `"opencl"` or
#' `"cpu"`, runs there or fails with the reason. With `"auto"`, a
#' [device array][to_device()] is worked on where it lives. An ordinary R object
#' goes to a GPU only if the work outweighs starting the device and moving the
#' data, which is so for long moving quantiles and wide `weights`. `"auto"`
#' prefers CUDA to OpenCL, and never picks an OpenCL device that is the CPU.
#'
#' A forked process, such as a worker of [parallel::mclapply()], computes on the
#' CPU. It cannot reach arrays on its parent's GPU.
#'
#' @return `gust_backends()` returns a data frame with a row for each device, or
#'   for each back end that has none: `backend`, `available`, `device`, `double`
#'   (whether it has double precision), `memory` (in bytes), `reason` (why it
#'   is not used, and the remedy) and `algebra` (whether its matrix products and
#'   solvers run on the device or on the host).
#'
#'   `gust_last_run()` returns a list of `backend` and `reason`, both `NA`
#'   before the first call.
#' @seealso [gust-package] for the options that choose among devices.
#' @examples
#' gust_backends()
#'
#' moving_mean(1:10, 3)
#' gust_last_run()
#' @export
gust_backends <- function() {
  do.call(rbind, lapply(cpp_backends(), as.data.frame))
}

#' @rdname gust_backends
#' @export
gust_last_run <- function() {
  cpp_last_run() %||% list(backend = NA_character_, reason = NA_character_)
}
