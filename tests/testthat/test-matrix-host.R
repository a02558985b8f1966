test_on("base functions that copy to the host give base R's results", {
  m <- matrix(c(4, 1, 6, 3, 5, 2), 2, dimnames = list(c("a", "b"), c("p", "q", "r")))
  calls <- list(
    \(m) ifelse(m > 3, m, 0), \(m) prop.table(m, 1), \(m) proportions(m, 2),
    \(m) marginSums(m, 1), \(m) na.omit(replace(m, 2, NA)), \(m) all.equal(m, m + 1e-12),
    is.numeric, summary, diff, unique, quantile, as.data.frame, which.max, which.min,
    \(m) rep(m[1, ], m[2, ]), \(m) c(m, f = 1), \(m) cbind(m, data.frame(x = 1:2))
  )
  for (call in calls) expect_identical(to_host(call(to_device(m))), call(m))

  y <- stats::ts(c(1, 2, 3, 5))
  expect_identical(to_host(cbind(a = to_device(y), b = to_device(y))), cbind(a = y, b = y))
  expect_named(to_device(array(1:2, 2, list(c("u", "v")))), c("u", "v"))
  expect_true(is_device_array(sweep(m, 2, to_device(1:3))))
})

test_on("`[[<-` changes exactly one element", {
  v <- to_device(c(2, -1, 3))
  v[[TRUE]] <- 7
  expect_identical(to_host(v), c(7, -1, 3))
  for (i in list(-1, 0, NA)) expect_refusal(v[[i]] <- 1, "positive subscripts")
})
