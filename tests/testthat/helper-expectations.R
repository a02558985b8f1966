# Compares element by element, relative to each expected value or to `scale`,
# and tells NA from NaN.
expect_values <- function(actual, expected, tolerance = 1e-12, scale = 0,
                          info = NULL) {
  actual <- as.double(actual)
  expected <- as.double(expected)
  if (length(actual) != length(expected)) {
    return(fail(sprintf("%d values, not %d", length(actual), length(expected)), info))
  }
  same <- ifelse(
    is.finite(expected) & is.finite(actual),
    abs(actual - expected) <= tolerance * pmax(abs(expected), scale),
    is.na(actual) == is.na(expected) & is.nan(actual) == is.nan(expected) &
      (is.na(expected) | actual == expected)
  )
  wrong <- which(!same)
  expect(
    length(wrong) == 0,
    sprintf(
      "%d of %d differ; at %d, %.17g is not %.17g",
      length(wrong), length(same), wrong[1], actual[wrong[1]], expected[wrong[1]]
    ),
    info = info
  )
}

expect_refusal <- function(code, message) {
  expect_error({{ code }}, message, class = "gust_error")
}

# A named call and its right value, on every back end.
case <- function(name, call, expected, tolerance = 1e-12) {
  call <- substitute(call)
  test_on(name, {
    expect_values(eval(call), expected, tolerance)
  })
}
