positive_definite <- function(n, named = FALSE) {
  base::crossprod(random_matrix(n + 3, n, named = named)) / 8 + base::diag(n)
}

test_on("products agree with base R at awkward shapes", {
  set.seed(1)
  shapes <- list(
    c(0, 3, 2), c(3, 0, 2), c(2, 3, 0), c(1, 1, 1), c(2, 2, 3), c(9, 10, 9), c(999, 199, 1),
    c(1, 70, 33), c(1, 500, 1), c(131, 67, 70)
  )
  for (shape in shapes) {
    for (gaps in c(0, 0.005)) {
      x <- random_matrix(shape[1], shape[2], gaps, named = TRUE)
      y <- random_matrix(shape[2], shape[3], gaps, named = gaps == 0)
      expect_like_base(x = x, y = y, moved = pick("x", "y", c("x", "y")), x %*% y)
      expect_like_base(x = x, y = y, {
        crossprod(t(x), y)
        tcrossprod(x, t(y))
        crossprod(x)
        tcrossprod(y)
        y %*% y
      })
    }
  }
})

test_on("products of few results and many terms agree with base R", {
  set.seed(5)
  x <- random_matrix(9001, 3)
  x[7, 2] <- NA
  expect_like_base(x = x, y = t(x), v = random_values(9001, gaps = 0), {
    crossprod(x)
    crossprod(x, v)
    v %*% v
    y %*% x
    tcrossprod(y)
  })
})

test_on("vectors are rows or columns as base R decides", {
  operands <- list(
    2, c(a = 1, b = 2, c = 3), 1:2, numeric(), matrix(2), t(1:3), matrix(c(TRUE, FALSE, TRUE)),
    matrix(1:9, 3, dimnames = list(letters[1:3], LETTERS[1:3]))
  )
  for (x in operands) {
    for (y in operands) {
      expect_like_base(x = x, y = y, {
        x %*% y
        crossprod(x, y)
        tcrossprod(x, y)
      })
    }
    expect_like_base(x = x, {
      crossprod(x)
      tcrossprod(x)
    })
  }
})

test_on("zero times a missing or infinite value is missing", {
  expect_like_base(x = matrix(c(0, NA, 1, 0, Inf, 0), 3), {
    tcrossprod(x)
    crossprod(t(x))
    x %*% c(0, 0)
    x %*% matrix(0, 2, 2)
  })
})

test_on("solvers agree with base R", {
  set.seed(2)
  for (n in c(1, 2, 9, 131)) {
    a <- positive_definite(n, named = n > 2)
    b <- random_matrix(n, 3, named = TRUE)
    g <- random_matrix(n, n, named = TRUE) + base::diag(0.01, n)
    expect_like_base(a = a, g = g, b = b, v = b[, 1], r = chol(a), tolerance = 1e-9, scale = 1, {
      chol(a)
      chol(a * upper.tri(a, diag = TRUE))
      chol2inv(r)
      chol2inv(r, 1)
      solve(g)
      solve(g, b)
      solve(a, v)
      backsolve(r, b)
      backsolve(a, v, transpose = TRUE)
      backsolve(a, b, k = 2)
      forwardsolve(a, b)
      det(g)
    })
    expect_like_base(g = g, b = b, moved = "b", tolerance = 1e-9, scale = 1, {
      solve(g, b)
      forwardsolve(g + 50 * diag(nrow(g)), b)
    })
    expect_like_base(g = g, stays = FALSE, tolerance = 1e-10, {
      determinant(g)
      determinant(-g, logarithm = FALSE)
    })
  }
  expect_like_base(chol(a, pivot = TRUE), a = positive_definite(4))
  expect_like_base(det(a), a = matrix(0, 0, 0))
})

test_on("algebra works in single precision", {
  set.seed(3)
  a <- positive_definite(37)
  b <- random_matrix(37, 2)
  expect_like_base(a = a, b = b, precision = "single", tolerance = 1e-3, scale = 1, {
    a %*% b
    chol(a)
    chol2inv(chol(a))
    solve(a, b)
    backsolve(a, b)
    log(det(a / 8))
  })
  expect_refusal(solve(to_device(matrix(1:9 / 10, 3), precision = "single")), "singular")
})

test_on("matrices that cannot be solved are refused", {
  put <- function(...) to_device(matrix(c(...), 2))
  expect_refusal(chol(put(1, 2, 2, 1)), "leading minor of order 2")
  expect_refusal(chol(put(1, 0, 0, NA)), "leading minor of order 2")
  expect_refusal(chol(put(1:6)), "square matrix, not 2 x 3")
  expect_refusal(solve(put(1, 2, 2, 4)), "exactly singular")
  expect_refusal(solve(to_device(1 / outer(1:14, 0:13, "+"))), "computationally singular")
  expect_refusal(solve(put(1, 0, 0, 1e-5), tol = 1e-3), "number is 1e-05")
  expect_refusal(solve(put(1:4), 1:3), "must have 2 rows")
  expect_refusal(backsolve(put(1, 0, 1, 0), 1:2), "element \\[2, 2\\] is zero")
  expect_refusal(chol2inv(put(0, 0, 1, 1)), "element \\[1, 1\\] is zero")
  expect_refusal(put(1:6) %*% put(1:4), "`x` is 2 x 3 and `y` is 2 x 2")
  expect_identical(det(put(1, 2, 2, 4)), 0)
})

test_on("solvers do not lose a missing value", {
  set.seed(4)
  for (n in c(2, 70)) {
    for (place in c(2, n + 1, n * n)) {
      a <- replace(positive_definite(n), place, NA)
      expect_like_base(a = a, s = positive_definite(n), b = seq_len(n), scale = 1, {
        solve(a, b, tol = 0)
        det(a)
        solve(s, a[, ncol(a)])
        backsolve(a, b)
      })
      if (place > 2) expect_refusal(chol(to_device(a)), "positive definite")
    }
  }
})
