# Argument checks. They run on every call, so the way to success is kept short.

abort <- function(...) {
  stop(errorCondition(paste0(...), class = "gust_error"))
}

refuse <- function(name, rule, value) {
  abort("`", name, "` must be ", rule, ", not ", describe(value), ".")
}

describe <- function(value) {
  if (is.null(value)) {
    "NULL"
  } else if (is.object(value)) {
    paste0("an object of class <", class(value)[[1]], ">")
  } else if (!is.atomic(value)) {
    paste("a", mode(value))
  } else if (length(value) >= 1 && length(value) <= 4) {
    deparse1(as.vector(value), control = NULL)
  } else {
    paste0("a vector of ", length(value), " ", typeof(value), " values")
  }
}

quoted <- function(texts) {
  paste0('"', texts, '"', collapse = ", ")
}

`%||%` <- function(value, otherwise) {
  if (is.null(value)) otherwise else value
}

refuse_dots <- function(...) {
  name <- ...names()[1]
  if (is.null(name) || is.na(name) || !nzchar(name)) {
    abort("Arguments after `...` must be named, but an unnamed one was given.")
  }
  known <- names(formals(sys.function(sys.parent())))
  distance <- utils::adist(name, known)
  abort(
    "`", name, "` is not an argument of this function.",
    if (min(distance) <= 2) {
      paste0(" Did you mean `", known[[which.min(distance)]], "`?")
    }
  )
}

refuse_absent <- function(name) {
  abort("`", name, "` must be given: it has no default.")
}

check_flag <- function(value, name) {
  if (!is.logical(value) || length(value) != 1 || is.na(value)) {
    refuse(name, "TRUE or FALSE", value)
  }
  value
}

# As match.arg(), which is too slow for small calls.
check_choice <- function(value, choices, name) {
  if (is.character(value) && length(value) == 1) {
    chosen <- pmatch(value, choices)
    if (!is.na(chosen)) {
      return(choices[[chosen]])
    }
  }
  if (!identical(value, choices)) {
    refuse(name, paste("one of", quoted(choices)), value)
  }
  choices[[1]]
}

check_backend <- function(backend) {
  if (is.character(backend) && length(backend) == 1) {
    switch(backend,
      auto = ,
      cpu = ,
      cuda = ,
      opencl = return(backend)
    )
  }
  check_choice(backend, c("auto", "cuda", "opencl", "cpu"), "backend")
}

# `allowed` is a test of `value`, evaluated only once that is a number.
check_number <- function(value, name, rule, allowed) {
  if (!is.numeric(value) || length(value) != 1 || is.na(value) || !allowed) {
    refuse(name, rule, value)
  }
  as_numbers(value)
}

# Without bit64 loaded, as.double() would take an integer64's bits for a double.
as_numbers <- function(x) {
  if (is.object(x) && inherits(x, "integer64")) loadNamespace("bit64")
  as.double(x)
}

check_whole <- function(value, name, from) {
  if (is.object(value) && is.numeric(value)) value <- as_numbers(value)
  check_number(
    value, name,
    paste(c("a whole number", if (from > -Inf) c("from", from)), collapse = " "),
    is.finite(value) && value >= from && value == floor(value)
  )
}

check_prob <- function(prob) {
  check_number(prob, "prob", "one number from 0 to 1", prob >= 0 && prob <= 1)
}

check_na_value <- function(na_value, na.rm) {
  if (na.rm) {
    abort("`na_value` cannot be combined with `na.rm = TRUE`.")
  }
  if (is.complex(na_value) && length(na_value) == 1 && !is.na(na_value)) {
    return(na_value)
  }
  number <- if (is.logical(na_value)) na_value + 0 else na_value
  check_number(number, "na_value", "one number that is not missing", TRUE)
}

# Dimensions by number or name, as numbers.
check_along <- function(along, attributes, several = FALSE) {
  rank <- max(length(attributes[["dim"]]), 1)
  names <- names(attributes[["dimnames"]])
  found <- if (is.character(along)) {
    match(along, names, incomparables = "")
  } else if (is.numeric(along)) {
    match(along, seq_len(rank))
  }
  count <- length(found)
  if (count == 0 || anyNA(found) ||
    (count > 1 && (!several || anyDuplicated(found)))) {
    what <- if (several) "distinct dimensions" else "one dimension"
    known <- c(
      if (rank == 1) "1" else paste("1 to", rank),
      if (any(nzchar(names))) quoted(names[nzchar(names)])
    )
    known <- paste(known, collapse = ", or ")
    refuse("along", paste0(what, " of `x` (", known, ")"), along)
  }
  found
}

# For wrappers made by a function: `fun` with one more argument, which has no
# default, and that argument's value in a call.
with_argument <- function(fun, name, after) {
  if (!is.null(name)) {
    added <- stats::setNames(formals(function(x) NULL), name)
    formals(fun) <- append(formals(fun), added, after)
  }
  fun
}

required <- function(name, frame) {
  if (eval(call("missing", name), frame)) refuse_absent(name)
  frame[[name]]
}
