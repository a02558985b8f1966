random_subscript <- function(extent, names) {
  some <- sample.int(extent, min(extent, pick(1, 2, extent)))
  pick(
    some, sort(some), -some, seq_len(extent), rev(seq_len(extent)), c(some, some, 0) + 0.5,
    seq_len(extent) %in% some, c(TRUE, FALSE), c(some, NA), c(NA, TRUE), -1, -extent, integer(),
    extent + 2, c(-1, 1), names[some] %||% 1, "absent", seq(1, max(extent, 1), by = 2)
  )
}

# Subscripts go to the device some of the time.
moved_among <- function(...) {
  inputs <- Filter(Negate(is.character), list(...))
  c("x", names(inputs)[stats::runif(length(inputs)) < 0.3])
}

test_on("subscripts of every kind read and assign as in base R", {
  set.seed(1)
  for (try in tries_on(backend, 400, 150)) {
    shape <- do.call(pick, awkward_shapes)
    x <- random_matrix(shape[1], shape[2], gaps = 0.1, named = pick(TRUE, FALSE))
    if (pick(TRUE, FALSE)) x <- as_integers(x)
    i <- random_subscript(shape[1], rownames(x))
    j <- random_subscript(shape[2], colnames(x))
    value <- pick(0, NA, c(7, 8), seq_len(length(try(x[i, j], silent = TRUE))))
    expect_like_base(
      x = x, i = i, j = j, value = value, moved = moved_among(i = i, j = j, value = value),
      {
        x[i, j]
        x[i, ]
        x[, j, drop = FALSE]
        `[<-`(x, i, j, value = value)
        `[<-`(x, , j, value = value)
      }
    )
  }
})

test_on("one subscript runs through a vector or an array", {
  set.seed(2)
  for (try in tries_on(backend, 300, 100)) {
    x <- random_values(pick(0, 1, 7, 1031, c(9, 10)))
    if (is.null(dim(x)) && pick(TRUE, FALSE)) names(x) <- sprintf("n%d", seq_along(x))
    i <- random_subscript(length(x), names(x))
    value <- pick(0L, c(7, 8), seq_along(try(x[i], silent = TRUE)))
    expect_like_base(x = x, i = i, value = value, moved = moved_among(i = i, value = value), {
      x[i]
      `[<-`(x, i, value = value)
    })
  }
})

test_on("arrays of any rank take subscripts, and matrices of them", {
  x <- array(1:120 + 0, 2:5, list(a = c("p", "q"), NULL, c = letters[1:4], NULL))
  expect_like_base(x = x, moved = "x", {
    x[, , 2, ]
    x[2, , , 3:4]
    x["q", c(3, 1), -2, c(TRUE, FALSE)]
    x[1, 1, , 1]
    x[, c(1, NA), , 2, drop = FALSE]
    x[1, 2]
    x[]
    x[[2, 3, "a", 1]]
    x[[17]]
    x[[200]]
    x[cbind(c(1, 2, NA, 0), 3, 4:1, 5)]
    x[cbind(3, 1, 1, 1)]
    `[<-`(x, , c(1, 1, 3), , 2:3, value = 1:48)
    `[<-`(x, cbind(1:2, 1:2, 1:2, 1:2), value = c(-1, -2))
    `[<-`(x, value = 0)
  })
  expect_like_base(x = table(c(1, 1, 2, 3)) |> unclass(), {
    x[2:3]
    x[2]
  })
})

test_on("large parts are found on the device", {
  set.seed(3)
  x <- random_values(200003, gaps = 0.01)
  expect_like_base(x = x, i = sample(length(x), 5e4, TRUE), {
    x[x > 1]
    which(x > 1)
    x[-c(5, 70000, 1e9)]
    x[-1] - x[-length(x)]
    rev(x)
    x[i]
    `[<-`(x, i, value = seq_along(i))
    `[<-`(x, is.na(x), value = 0)
    `[<-`(x, which(x > 3), value = -x[which(x > 3)])
  })
  expect_like_base(x = random_matrix(700, 301), precision = "single", {
    `[<-`(x, , 2:4, value = x[, 2:4] * 0.5)
    `[<-`(x, 2:70, 3:8, value = 0)
    `[<-`(x, 20:700, , value = 1:3)
    x[c(TRUE, FALSE), -7]
  })
})

test_on("assignment changes no other variable", {
  a <- to_device(matrix(1:6, 2))
  b <- a
  b[1] <- 0L
  b[, 2] <- NA
  dim(b) <- 3:2
  dimnames(b) <- list(letters[1:3], NULL)
  change <- function(m) {
    m[] <- 0
    diag(m) <- 1
    m
  }
  expect_identical(to_host(change(a)), diag(1, 2, 3))
  expect_identical(to_host(a), matrix(1:6, 2))
  expect_identical(to_host(b), rbind(a = c(0L, NA), b = c(2L, 5L), c = c(NA, 6L)))
})

test_on("reshaping, diagonals and transposes agree with base R", {
  set.seed(4)
  for (shape in c(awkward_shapes, list(c(2, 5003), c(5003, 3), c(999, 199)))) {
    expect_like_base(x = random_matrix(shape[1], shape[2], gaps = 0.1, named = TRUE), {
      t(x)
      t(x > 0)
      drop(x)
      diag(x)
      `diag<-`(x, 9)
      `diag<-`(x, 1:2)
      `dim<-`(x, rev(dim(x)))
      `dim<-`(x, NULL)
      `dim<-`(x, c(7, 7))
      `colnames<-`(x, NULL)
      `dimnames<-`(x, list("a", 1:99))
    })
  }
  expect_like_base(x = c(a = 1L, b = NA, c = 3L), n = 2, {
    t(x)
    diag(x)
    diag(diag(x))
    diag(x, 4, 2)
    diag(n)
    diag(n, 3)
    which(x > 0)
    which(cbind(x, 2) > 1, arr.ind = TRUE)
    `names<-`(x, 3:1)
    c(x, n)
    rep(x, each = 2)
    `[[<-`(x, 2, value = 0.5)
    `[[<-`(x, 2, value = 1:2)
    cbind(x, x + 1, deparse.level = 0)
    rbind(x, x + 1, deparse.level = 2)
    c(unname(x), 7, NULL, n)
  })
})

test_on("binding recycles and names as base R does", {
  set.seed(5)
  for (try in tries_on(backend, 200, 60)) {
    n <- pick(0, 1, 4, 131)
    operand <- function() {
      pick(
        random_matrix(n, pick(0, 1, 3), named = pick(TRUE, FALSE)), seq_len(n), TRUE, numeric(),
        stats::setNames(random_values(n), sprintf("v%d", seq_len(n))), random_matrix(2, 2), c(1, 2)
      )
    }
    turned <- function(x) if (is.matrix(x)) t(x) else x
    inputs <- list(a = operand(), b = operand(), c = operand())
    moved <- list(moved = pick("a", "b", c("a", "b", "c")))
    do.call(expect_call_like_base, c(enquote(quote(cbind(a, z = b, (c)))), inputs, moved))
    do.call(expect_call_like_base, c(enquote(quote(rbind(a, b, c))), lapply(inputs, turned), moved))
  }
})

test_on("integer64 values count by value", {
  skip_if_not_installed("bit64")
  wide <- bit64::as.integer64(c(3, 1))
  expect_identical(to_host(diag(to_device(wide))), diag(c(3, 1)))
  expect_identical(to_host(to_device(4:6)[wide]), c(6L, 4L))
  expect_identical(to_host(to_device(4:6)[to_device(wide)]), c(6L, 4L))
  expect_identical(to_host(order(to_device(wide))), 2:1)
  expect_identical(to_device(wide) %*% c(1, 2), matrix(5))
})

test_on("subscript errors say what is wrong", {
  x <- to_device(matrix(1:6, 2))
  expect_refusal(x[3, 1], "3 is beyond the 2 there are")
  expect_refusal(x[, "a"], 'there is no "a"')
  expect_refusal(x[1, 1, 1], "takes one subscript or 2, not 3")
  expect_refusal(x[list(1)], "numeric or logical")
  expect_refusal(x[, 1:2] <- 1:3, "cannot be recycled to the 4 chosen")
  expect_refusal(x[1] <- "a", "numeric or logical")
  expect_refusal(x[1e300] <- 1, "out of range")
})
