# What must hold across packages, devices and time.

test_that("ordinary objects get base R's results", {
  m <- matrix(c(4, 1, 2, 1, 3, 0, 2, 0, 5), 3, dimnames = list(letters[1:3], letters[1:3]))
  calls <- expression(
    crossprod(m), tcrossprod(m, m), rowSums(m), colMeans(trees), diag(3), diag(m), diag(2, 2, 3),
    diag(nrow = 2), `diag<-`(m, 0), norm(m), norm(m, "F"), solve(m), solve(qr(m), 1:3),
    backsolve(m, 1:3), forwardsolve(m, 1:3, k = 2), chol2inv(m, size = 2), sweep(m, 2, 1:3, "/"),
    cov(trees), var(1:3), var(m, use = "complete"),
    cor(m, method = "k"), order(c("b", "a"), decreasing = TRUE), order(),
    pmin(m, 2), pmax(Sys.Date(), NA, na.rm = TRUE), drop(m[1, , drop = FALSE]), which(m > 1, TRUE)
  )
  for (call in calls) {
    ours <- eval(call, list(m = m, trees = datasets::trees), as.environment("package:gust"))
    expect_identical(ours, eval(call, list(m = m, trees = datasets::trees), asNamespace("stats")))
  }
})

test_that("gust and Matrix can be attached in either order", {
  skip_if_not_installed("Matrix")
  check <- quote({
    m <- matrix(c(4, 1, 1, 3), 2)
    calls <- expression(
      x %*% x, crossprod(x), tcrossprod(x, m), t(x), x * 2, rowSums(x), colMeans(x), diag(x),
      `diag<-`(x, 1), norm(x), norm(x, "F"), solve(x), solve(x, c(1, 2)), solve(m, x), det(x),
      mean(x), chol(x), chol2inv(chol(x)), drop(x), which(x > 1), cbind(x, 1), sum(x), exp(x)
    )
    values <- function(x) lapply(calls, \(call) as.vector(eval(call, list(x = x))))
    notes <- 0
    withCallingHandlers(
      found <- list(values(to_device(m, "cpu")), values(Matrix::Matrix(m)), values(m)),
      message = function(note) notes <<- notes + 1
    )
    list(found = found, notes = notes)
  })
  results <- list(
    in_new_session(bquote({
      library(Matrix)
      .(check)
    })),
    in_new_session(check, env = c(R_DEFAULT_PACKAGES = "methods,utils,stats,Matrix"))
  )
  for (result in results) {
    expect_equal(result$found[[1]], result$found[[3]])
    expect_equal(result$found[[2]], result$found[[3]])
    expect_equal(result$notes, 0)
  }
})

test_on("arrays on different devices are refused", on = gpu_backends, {
  here <- to_device(diag(2))
  there <- to_device(diag(2), "cpu")
  expect_refusal(here + there, "on one device")
  expect_refusal(there %*% here, "on one device")
  expect_refusal(cbind(here, there), "on one device")
  expect_refusal(here[there > 0], "on one device")
  expect_refusal(here[] <- there, "on one device")
  expect_refusal(solve(here, there), "on one device")
})

test_on("a chain of operations brings only single values to the host", {
  x <- to_device(random_matrix(40, 6))
  fetched <- new.env()
  fetched$most <- 0
  note <- bquote(assign("most", max(.(fetched)$most, min(most, length(x))), .(fetched)))
  suppressMessages(trace("cpp_to_host", note, print = FALSE, where = asNamespace("gust")))
  withr::defer(suppressMessages(untrace("cpp_to_host", where = asNamespace("gust"))))

  x[x < 0] <- 0
  x[, 2:4] <- x[, 2:4] * 0.5
  y <- cbind(1, sweep(x, 2, colMeans(x)))[order(x[, 1]), ]
  y <- y[rowSums(y) > 1, -1]
  z <- diag(solve(cov(y) + diag(sort(x[1, ]) + 1))) / sum(t(y))
  expect_lte(fetched$most, 1)
  expect_length(to_host(z), 6)
  expect_equal(fetched$most, 6)
})

test_on("a long chain runs in bounded device memory", on = gpu_backends, {
  withr::local_options(gust.device_memory = cpp_memory_in_use(backend) + 2e7)
  x <- to_device(numeric(1e5))
  for (step in 1:60) x <- x + 1
  expect_identical(to_host(x), rep(60, 1e5))
  expect_identical(gust_last_run()$backend, backend)
})

test_on("a device without double precision has them all", on = intersect(backends, "opencl"), {
  withr::local_options(gust.opencl_double = FALSE)
  expect_like_base(x = matrix(c(4, 1, 1, 3), 2), i = c(16777217L, 3L), precision = "single", {
    digamma(x) + 1
    t(x)[, 2:1]
    solve(x)
    sort(i)
  })
})

test_on("dimensions that do not match the values are refused", {
  x <- to_device(diag(2))
  x@attributes$dim <- c(900L, 900L)
  for (use in c(t, crossprod, chol, det, chol2inv, diag, \(x) x[, 900])) {
    expect_refusal(use(x), "damaged")
  }
})

test_that("gust_backends() says where matrix algebra runs", {
  found <- gust_backends()
  expect_match(found$algebra[found$available], "^Products")
})
