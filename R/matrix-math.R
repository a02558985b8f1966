# The Math groups on device arrays.

#' @include matrix-elementwise.R
NULL

# Which functions keep integers as integers depends on the version of R.
math_mode <- function(name, x, ...) {
  if (x@mode == "double") "double" else typeof(do.call(name, list(vector(x@mode, 0), ...)))
}

methods::setMethod("Math", "device_array", function(x) {
  if (is_classed(x)) {
    via_host(.Generic, x)
  } else if (startsWith(.Generic, "cum")) {
    cumulate(.Generic, x)
  } else {
    transform_values(.Generic, x, math_mode(.Generic, x))
  }
})

cumulate <- function(name, x) {
  names <- named(names_in(x@attributes))
  scan <- switch(name,
    cumsum = cumulative_sum,
    cumprod = cumulative_prod,
    cummin = cumulative_min,
    cummax = cumulative_max
  )
  if (length(x) == 1) {
    return(via_host(name, x))
  }
  values <- scan(with_attributes(exactly(x), NULL), backend = "auto")
  mode <- math_mode(name, x)
  if (mode != values@mode) values <- operate("copy", values, mode = mode)
  if (name == "cumsum" && mode == "integer" && anyNA(values)) {
    # An integer sum does not come back from an overflow.
    lost <- cumulative_any(is.na(values), backend = "auto")
    values <- operate("replace", values, lost, mode, constant = NA)
  }
  if (mode != "double") attr(values, "precision") <- x@precision
  finish(values, names)
}

# A function of `x` and a parameter, which is recycled like an operand.
with_parameter <- function(name, operation, x, parameter, mode) {
  if (is_classed(x)) {
    return(via_host(name, x, parameter))
  }
  check_operand(parameter, paste0("The second argument of ", name, "()"))
  counts <- c(length(x), length(parameter))
  count <- if (min(counts) == 0) 0 else max(counts)
  attributes <- if (count == counts[[1]]) x@attributes else attributes_of(parameter)
  finish(operate(operation, x, parameter, mode, count), attributes)
}

methods::setMethod("Math2", "device_array", function(x, digits) {
  if (missing(digits)) digits <- if (.Generic == "round") 0 else 6
  with_parameter(.Generic, .Generic, x, digits, math_mode(.Generic, x, 1))
})

methods::setMethod("log", "device_array", function(x, ...) {
  if (...length() > 1) abort("log() takes `x` and `base`, and nothing else.")
  if (...length() == 1) {
    with_parameter("log", "log base", x, ..1, "double")
  } else if (is_classed(x)) {
    via_host("log", x)
  } else {
    transform_values("log", x, "double")
  }
})
