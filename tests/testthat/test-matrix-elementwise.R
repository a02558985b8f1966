specials <- c(NA, NaN, Inf, -Inf, 0, 1, -1, 2, -2, 0.5, -0.5, 3, -7.25, 5.5, 1e3)
whole_specials <- c(NA, 0L, 1L, -1L, 2L, -7L, 5L, 46341L, .Machine$integer.max, -2147483647L)
operators <- c("+", "-", "*", "/", "^", "%%", "%/%", "==", "!=", "<", "<=", ">", ">=", "&", "|")

test_on("operators have R's special cases", {
  pairs <- expand.grid(a = specials, b = specials)
  for (name in c(operators, "pmin", "pmax")) {
    expect_call_like_base(call(name, quote(a), quote(b)), a = pairs$a, b = pairs$b)
  }
  expect_like_base(a = pairs$a, b = pairs$b, {
    pmin(a, b, na.rm = TRUE)
    pmax(a, b, na.rm = TRUE)
    xor(a, b)
  })
  expect_like_base(a = c(1, 1, 1e10, -5.3, 1e-20), b = c(0.1, 0.2, 7, 0.7, 3), scale = 1, {
    a %% b
    a %/% b
  })
})

test_on("integers stay integers, and overflow to NA", {
  pairs <- expand.grid(a = whole_specials, b = whole_specials)
  for (name in if (backend == "cpu") c(operators, "pmin") else operators[c(1, 3, 5:8)]) {
    expect_call_like_base(call(name, quote(a), quote(b)), a = pairs$a, b = pairs$b)
  }
  expect_like_base(a = whole_specials, l = c(TRUE, NA, FALSE), {
    -l
    +l
    l + l
    !l
    abs(a)
    a + 0.5
    round(a, -1)
    floor(a)
    pmax(l, l)
  })
})

test_on("mathematical functions agree with base R", {
  set.seed(1)
  x <- c(specials, stats::rnorm(300, sd = 3), seq(-3, 3, 0.25), 1e-9, 20, 170)
  for (name in setdiff(methods::getGroupMembers("Math"), c("cumsum", "cumprod"))) {
    expect_call_like_base(call(name, quote(x)), x = x, scale = 1e-2, tolerance = 1e-11)
  }
  expect_like_base(x = x, {
    log(x, 2)
    log(x, base = 7)
    is.na(x)
    is.nan(x)
    is.finite(x)
    is.infinite(x)
    x^2
  })
})

test_on("rounding picks the digits that base R does", {
  set.seed(2)
  x <- c(specials, stats::rnorm(500) * 10^sample(-5:8, 500, TRUE), 0.15, 0.25, 2.5, 2.675)
  for (digits in c(-2, 0, 1, 2, 5, 20, 400, NA)) {
    expect_like_base(x = x, d = digits, moved = "x", tolerance = 1e-15, {
      round(x, d)
      signif(x, d)
    })
  }
  expect_like_base(x = x, tolerance = 1e-15, {
    round(x)
    signif(x)
  })
})

test_on("cumulative functions keep names and types", {
  big <- .Machine$integer.max
  inputs <- list(c(a = 2, b = -1, c = NA, d = 3), matrix(1:6, 2), c(1L, big, -5L), numeric())
  for (x in c(inputs, if (backend == "cpu") list(c(TRUE, FALSE, NA), 3))) {
    expect_like_base(x = x, {
      cumsum(x)
      cummax(x)
    })
  }
  expect_like_base(cumprod(x), x = c(2, 0.5, -3))
})

test_on("operands are recycled and give their attributes", {
  set.seed(3)
  for (shape in awkward_shapes) {
    m <- random_matrix(shape[1], shape[2], gaps = 0.1, named = TRUE)
    others <- list(
      2, numeric(), unname(m), random_values(shape[1]), c(u = 1, v = 2), t(m), numeric(1e4)
    )
    for (other in others[length(m) != 1 | lengths(others) < 2]) {
      for (moved in list("m", "other", c("m", "other"))) {
        expect_like_base(m = m, other = other, moved = moved, other - m)
      }
      expect_like_base(m = m, other = other, m > other)
    }
  }
  expect_like_base(a = c(x = 1, y = 2), b = c(p = 1, q = 2, r = 3, s = 4), {
    a - b
    b - a
    a - NULL
    pmax(b, a, 2.5)
    pmax(2.5, b)
    structure(1:2 + 0, unit = "m") - a
  })
  expect_warning(to_device(1:5 + 0) - c(1, 2), "not a multiple")
})

test_on("recycling crosses chunks, tiles and threads", {
  set.seed(4)
  x <- random_values(300007, gaps = 0.01)
  for (period in c(1, 3, 256, 513, 70001)) {
    expect_like_base(x - y, x = x, y = random_values(period))
  }
})

test_on("single precision rounds ordinary operands too", {
  x <- c(0.1, 2.5, NA, -3, 7, 1 / 3, Inf, NaN, 0)
  expect_like_base(x = rep(x, 70), precision = "single", {
    x == 0.1
    x * 1:9 + 1
    exp(x)
    x %% 2
    is.nan(x)
  })
  single <- to_device(x, precision = "single")
  expect_identical((single + single)@precision, "single")
  expect_identical((single + to_device(x))@precision, "double")
  expect_like_base(i + 1L, i = c(16777217L, 5L), precision = "single", tolerance = 0)
})

test_that("every vector width gives the same results", {
  pairs <- expand.grid(a = specials, b = whole_specials)
  for (bits in c(128, 256)) {
    withr::local_options(gust.vector_bits = bits, gust.backend = "cpu")
    for (name in operators) {
      code <- call(name, quote(a), quote(b))
      expect_call_like_base(code, a = rep(pairs$a, 4), b = rep(pairs$b, 4), scale = 1)
    }
    expect_like_base(is.nan(a * 2), a = rep(specials, 8), precision = "single")
  }
})

test_on("arrays with a class keep its meaning", {
  days <- as.Date("2020-01-01") + 0:3
  expect_identical(to_host(to_device(days) - days[1]), days - days[1])
  expect_identical(to_host(to_device(days)[-1] > days[2]), days[-1] > days[2])
  expect_identical(max(to_device(days)), days[4])
  expect_refusal(to_device(days) * 2, "not defined")
})

test_on("bad operands are refused", {
  x <- to_device(matrix(1:6, 2))
  expect_refusal(x + "a", "numeric or logical, not character")
  expect_refusal(x + 1i, "not complex")
  expect_refusal(factor("a") == x, "not a factor")
  expect_refusal(x + matrix(1:6, 3), "one is 2 x 3 and the other 3 x 2")
  expect_refusal(pmin(x, list()), "numeric or logical")
})
