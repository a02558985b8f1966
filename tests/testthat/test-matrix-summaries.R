test_on("whole-array summaries agree with base R", {
  set.seed(1)
  inputs <- list(
    random_matrix(131, 7), c(2, NA, Inf, -1), numeric(), c(NA, NaN), c(Inf, -Inf, NA),
    c(.Machine$integer.max, 5L), c(3L, NA, -4L), c(TRUE, FALSE, NA), logical()
  )
  for (x in inputs) {
    for (na.rm in c(FALSE, TRUE)) {
      expect_like_base(x = x, na.rm = na.rm, moved = "x", stays = FALSE, {
        sum(x, na.rm = na.rm)
        max(x, na.rm = na.rm)
        min(x, 1L, NA, x, na.rm = na.rm)
        range(x, na.rm = na.rm)
        range(x, finite = TRUE)
        any(x > 1, na.rm = na.rm)
        all(x > -2, na.rm = na.rm)
        mean(x, na.rm = na.rm)
        mean(x + 0, trim = 0.2, na.rm = na.rm)
        anyNA(x)
      })
    }
  }
  expect_like_base(x = c(2, -3, NA, 0.5), {
    prod(x, 2, na.rm = TRUE)
    median(x, na.rm = TRUE)
  })
})

test_on("margins and norms agree with base R", {
  set.seed(2)
  for (shape in awkward_shapes) {
    for (gaps in c(0, 0.1)) {
      expect_like_base(x = random_matrix(shape[1], shape[2], gaps, named = TRUE), {
        rowSums(x)
        colSums(x, na.rm = TRUE)
        rowMeans(x, na.rm = TRUE)
        colMeans(x)
        norm(x)
        norm(x, "I")
        norm(x, "f")
        norm(x, "M")
      })
    }
  }
  expect_like_base(x = array(1:24 + 0, 2:4, list(c("a", "b"), NULL, letters[1:4])), {
    rowSums(x, dims = 2)
    colMeans(x)
    colSums(x, dims = 3)
    rowSums(x[1:3])
    norm(x[, , 1] * 1e200, "F")
    norm(x[, , 1] * 1e-200, "F")
    norm(x[, , 1], "2")
    norm(x[, , 1], "z")
  })
})

test_on("sweep() and scale() agree with base R", {
  set.seed(3)
  for (shape in awkward_shapes[-(1:2)]) {
    x <- random_matrix(shape[1], shape[2], gaps = 0.05, named = TRUE)
    moved <- pick("x", c("x", "r", "c"))
    expect_like_base(x = x, r = x[, 1], c = x[1, ], moved = moved, scale = 1, {
      sweep(x, 2, c)
      sweep(x, "row", r, "/")
      sweep(x, 2, c, pmax)
      sweep(x, 2, c, function(a, b) a > b)
      sweep(x, 2:1, t(x), `+`)
      sweep(x, 3, c)
      scale(x)
      scale(x, FALSE)
      scale(x, c, FALSE)
      scale(x, 1:99)
    })
  }
  expect_like_base(x = array(1:120, 4:6), s = matrix(1:24, 4), v = c(a = 1, b = 4, c = 2), {
    sweep(x, c(1, 3), s)
    sweep(x, 2:3, 1:30, "*")
    sweep(x, 2, 1:2)
    scale(v)
  })
})

test_on("covariances and correlations agree with base R", {
  set.seed(4)
  for (shape in list(c(1, 3), c(2, 1), c(9, 10), c(131, 7))) {
    for (gaps in c(0, 0.02)) {
      x <- random_matrix(shape[1], shape[2], gaps, named = TRUE) + 1e4
      y <- random_matrix(shape[1], 2, gaps)
      expect_like_base(x = x, y = y, v = y[, 1], moved = pick("x", c("x", "y", "v")), scale = 1, {
        cov(x)
        cor(x)
        var(x[, 1], na.rm = TRUE)
        cov(x, y)
        cor(y, x)
        cor(x[, 1], v)
        cov(v, x)
        cor(x, y, use = "na.or.complete")
        cov(x, use = "all.obs")
        cov(x, use = "pairwise")
        cor(x, method = "spearman")
        cov(x, 1:200)
      })
    }
  }
  constant <- cbind(a = 0.1, b = 1:3, c = c(2, 7, 1))
  expect_like_base(cor(x), x = constant)
  expect_warning(cor(to_device(constant)), "standard deviation is zero")
})

test_on("sorting is stable and places missing values", {
  set.seed(5)
  for (n in c(0, 1, 9, 255, 4099, 150001)) {
    x <- random_values(n, gaps = 0.1, specials = c(Inf, -Inf, -0))
    i <- sample(c(NA, -2:2, .Machine$integer.max), n, replace = TRUE)
    expect_like_base(x = x, i = i, z = stats::rnorm(n), {
      order(x)
      order(z, decreasing = TRUE)
      order(i, na.last = FALSE, decreasing = TRUE)
      order(i, x, na.last = NA)
      order(i, x, decreasing = c(TRUE, FALSE), method = "radix")
      order(x > 0)
      order(i %% 7L, decreasing = TRUE, na.last = FALSE)
      sort(x)
      sort(i, decreasing = TRUE, na.last = TRUE)
    })
    expect_like_base(order(x, decreasing = TRUE), x = x, precision = "single")
  }
  expect_like_base(x = c(b = 2, a = NA, c = 1, d = 2), key = c("q", "p", "p", "p"), moved = "x", {
    sort(x)
    sort(x > 1)
    order(key, x)
    order(x, 1:2)
  })
})
