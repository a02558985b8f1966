#' @include device-array.R
NULL

#' @export
length.device_array <- function(x) cpp_length(x)

#' @export
dim.device_array <- function(x) x@attributes[["dim"]]

#' @export
dimnames.device_array <- function(x) x@attributes[["dimnames"]]

#' @export
names.device_array <- function(x) names_in(x@attributes)

#' @export
as.vector.device_array <- function(x, mode = "any") as.vector(to_host(x), mode)

#' @export
as.double.device_array <- function(x, ...) as.double(to_host(x))

#' @export
as.integer.device_array <- function(x, ...) as.integer(to_host(x))

#' @export
as.logical.device_array <- function(x, ...) as.logical(to_host(x))

#' @export
as.matrix.device_array <- function(x, ...) as.matrix(to_host(x), ...)

#' @export
as.array.device_array <- function(x, ...) as.array(to_host(x), ...)

#' @export
print.device_array <- function(x, ...) {
  cat(headline(x), "\n", sep = "")
  if (length(x) <= 200) {
    print(to_host(x), ...)
  } else {
    cat(first_values(x), "\n", sep = "")
  }
  invisible(x)
}

#' @exportMethod show
methods::setMethod("show", "device_array", function(object) {
  print.device_array(object)
})

#' @importFrom utils str
#' @export
str.device_array <- function(object, ...) {
  cat(" ", headline(object), " ", first_values(object), "\n", sep = "")
}

headline <- function(x) {
  extents <- format(dim(x) %||% length(x), scientific = FALSE, trim = TRUE)
  paste0(
    "<device array on ", cpp_home(x), ": ", paste(extents, collapse = " x "),
    " ", x@mode, if (x@precision == "single") ", single precision", ">"
  )
}

first_values <- function(x, count = 6) {
  values <- cpp_to_host(x, count)
  if (x@mode == "integer64") class(values) <- "integer64"
  shown <- c(format(values, trim = TRUE), if (length(x) > count) "...")
  paste(shown, collapse = " ")
}
