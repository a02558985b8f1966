# Base R is the oracle for the matrix functions.

# Attributes in one order, without dimnames that name nothing.
tidy_attributes <- function(x) {
  all <- attributes(x)
  if (!any(lengths(all$dimnames) > 0)) all$dimnames <- NULL
  if (length(all$names) == 0) all$names <- NULL
  if (length(all) > 0) all[base::order(names(all))]
}

# What is wrong with `actual`, or NULL. NA and NaN are not told apart.
difference <- function(actual, expected, tolerance, scale) {
  if (typeof(actual) != typeof(expected)) {
    return(paste("the type is", typeof(actual), "not", typeof(expected)))
  }
  same <- all.equal(tidy_attributes(actual), tidy_attributes(expected), tolerance = tolerance)
  if (!isTRUE(same) || length(actual) != length(expected)) {
    return(paste("the shape or attributes differ:", length(actual), length(expected), same[[1]]))
  }
  a <- as.double(unlist(actual))
  b <- as.double(unlist(expected))
  close <- ifelse(
    is.finite(a) & is.finite(b), abs(a - b) <= tolerance * base::pmax(abs(b), scale),
    is.na(a) == is.na(b) & (is.na(b) | a == b)
  )
  wrong <- base::which(!close)[1]
  if (!is.na(wrong)) sprintf("at %d, %.17g is not %.17g", wrong, a[wrong], b[wrong])
}

# Runs `code` on the named inputs in base R, and again with those in `moved` on the default back
# end. Where base R has an error, gust must have its own.
expect_call_like_base <- function(.code, ..., moved = ...names(), precision = "double",
                                  tolerance = if (precision == "double") 1e-12 else 1e-5,
                                  scale = 0, stays = TRUE) {
  inputs <- list(...)
  run <- function(inputs, scope) {
    tryCatch(suppressWarnings(eval(.code, inputs, scope)), error = identity)
  }
  expected <- run(inputs, asNamespace("stats"))
  placed <- replace(inputs, moved, lapply(inputs[moved], to_device, precision = precision))
  actual <- run(placed, as.environment("package:gust"))

  fault <- if (inherits(expected, "error")) {
    if (!inherits(actual, "gust_error")) {
      paste("no gust_error, though base R says:", conditionMessage(expected))
    }
  } else if (inherits(actual, "error")) {
    conditionMessage(actual)
  } else if (stays && length(expected) != 1 && !is_device_array(actual)) {
    "the result left the device"
  } else {
    difference(to_host(actual), expected, tolerance, scale)
  }
  shapes <- vapply(inputs, \(x) paste(c(typeof(x), dim(x) %||% length(x)), collapse = " "), "")
  expect(is.null(fault), paste0(deparse1(.code), " with ", toString(shapes), ": ", fault))
}

# The same for an expression, or for each one in a pair of braces.
expect_like_base <- function(.code, ...) {
  code <- substitute(.code)
  for (one in if (identical(code[[1]], quote(`{`))) as.list(code)[-1] else list(code)) {
    expect_call_like_base(one, ...)
  }
}

awkward_shapes <- list(c(0, 3), c(3, 0), c(1, 1), c(5, 1), c(1, 5), c(9, 10), c(131, 67))

random_matrix <- function(rows, columns, gaps = 0, named = FALSE) {
  x <- random_values(c(rows, columns), gaps)
  if (named) {
    dimnames(x) <- list(row = sprintf("r%d", seq_len(rows)), sprintf("c%d", seq_len(columns)))
  }
  x
}

as_integers <- function(x) `storage.mode<-`(x, "integer")
