test_on("to_host() gives back what went in", {
  inputs <- list(
    c(a = 1.5, b = NA, c = NaN, d = -Inf), c(1L, NA), c(TRUE, NA), double(), 7,
    Titanic, EuStockMarkets, as.Date("2020-02-29") + 0:3, matrix(0, 0, 3),
    bit64::as.integer64(c("9007199254740993", NA)), as.double(1:700001)
  )
  for (x in inputs) {
    resident <- to_device(x)
    expect_true(is_device_array(resident))
    expect_identical(to_host(resident), x)
    expect_identical(to_host(to_device(resident, "cpu")), x)
  }
  expect_false(is_device_array(1))
  expect_identical(to_host(1:3), 1:3)
})

test_on("single precision rounds values and keeps NA apart from NaN", {
  single <- to_device(c(0.1, NA, NaN, 1e300, 2^24 + 1), precision = "single")
  expect_values(to_host(single), c(0.100000001490116119, NA, NaN, Inf, 2^24), 0)
  expect_output(print(moving_sum(single, 1)), "single precision")
  expect_output(print(to_device(single, "cpu")), "on cpu: 5 double, single precision")
})

test_on("a device array answers like the array it holds", {
  x <- matrix(1:6, 2, dimnames = list(c("a", "b"), NULL))
  resident <- to_device(x)
  for (fun in c(dim, length, dimnames, rownames, as.vector, as.numeric, as.matrix, as.array)) {
    expect_identical(fun(resident), fun(x))
  }
  expect_output(show(resident), paste0("device array on ", backend, ": 2 x 3 integer.*b +2 +4 +6"))
  expect_output(str(to_device(1:1000)), "1000 integer> 1 2 3 4 5 6 ...", fixed = TRUE)
})

test_on("a device array is a value", {
  a <- to_device(c(1, 2, 3))
  b <- a
  b[1] <- 0
  cumulative_sum(a)
  expect_identical(to_host(a), c(1, 2, 3))
  expect_identical(to_host(b), c(0, 2, 3))
})

test_on("results live where the input lives, except single values", {
  x <- matrix(c(1, 2, 4, 8, 16, 32), 3, dimnames = list(letters[1:3], c("p", "q")))
  calls <- list(
    \(x) moving_max(x, 2, edges = "drop"), \(x) reduce_count(x, 1), \(x) cumulative_any(x, 2),
    \(x) reduce_mean(x, 1, by = c("u", "v", "u")), \(x) moving_cov(x, c(1, 5, 2), 2)
  )
  for (call in calls) {
    expect_true(is_device_array(call(to_device(x))))
    expect_identical(to_host(call(to_device(x))), call(x))
  }
  expect_identical(reduce_sum(to_device(x)), 63)
  expect_true(is_device_array(moving_cov(x, to_device(x), 2)))
})

test_on("a device array survives being saved, and returns to its back end", {
  x <- matrix(c(1, NA, NaN, 4), 2, dimnames = list(NULL, c("a", "b")))
  for (version in 2:3) {
    restored <- unserialize(serialize(to_device(x), NULL, version = version))
    again <- unserialize(serialize(restored, NULL))
    expect_identical(to_host(restored), x)
    expect_identical(to_host(cumulative_sum(again, backend = "auto")), cumulative_sum(x))
  }
  cumulative_sum(restored, backend = "auto")
  expect_identical(gust_last_run()$backend, backend)
})

test_that("device arrays of format 1 open", {
  loadNamespace("bit64")
  saved <- readRDS(test_path("fixtures", "device-arrays-1.rds"))
  for (pair in saved) {
    expect_identical(to_host(pair$array), pair$value)
    expect_values(reduce_sum(pair$array, na.rm = TRUE), sum(as.double(pair$value), na.rm = TRUE))
  }
  expect_length(saved, 5)
})

test_that("a damaged or later device array is refused", {
  with_slot <- function(name, value) `attr<-`(to_device(matrix(1:6, 2), "cpu"), name, value)
  expect_refusal(to_host(with_slot("version", 2L)), "later release")
  expect_refusal(to_host(with_slot("payload", raw(7))), "damaged")
  expect_refusal(to_host(with_slot("mode", "list")), "damaged")
  expect_refusal(reduce_sum(with_slot("payload", raw(8)), 1), "damaged")
  expect_refusal(moving_sum(with_slot("attributes", list(dim = c(-2, -3))), 1), "damaged")
})

test_on("a full device is collected, and then refuses without harm", on = gpu_backends, {
  gc()
  withr::local_options(gust.device_memory = cpp_memory_in_use(backend) + 1e7)
  x <- to_device(as.double(1:1e5))
  y <- x
  for (step in 1:100) y <- moving_max(y, 1)
  expect_identical(to_host(y), as.double(1:1e5))

  expect_refusal(to_device(double(2e6)), "out of memory: 16 MB")
  expect_identical(reduce_max(x), 1e5)
})

test_on("a device without fp64 works in single precision", on = intersect(backends, "opencl"), {
  withr::local_options(gust.opencl_double = FALSE)
  found <- gust_backends()
  expect_false(any(found$double[found$backend == "opencl"]))
  x <- c(3, 1, NA, 4, 1, 5, 9, 2, 6)
  expect_refusal(moving_mean(x, 2), 'precision = "single"')
  expect_refusal(to_device(x), 'precision = "single"')

  calls <- list(
    \(x, ...) moving_mean(x, 2, ...), \(x, ...) moving_which_max(x, 3, edges = "partial", ...),
    \(x, ...) moving_median(x, 4, ...), \(x, ...) moving_sum(x, 2, weights = 1:2, ...),
    \(x, ...) reduce_sd(x, na.rm = TRUE, ...), \(x, ...) cumulative_prod(x, na_value = 2, ...)
  )
  for (call in calls) {
    expected <- call(x, backend = "cpu")
    expect_values(call(to_device(x, precision = "single")), expected, 1e-6)
  }
  expect_values(cumulative_max(to_device(as.integer(x), precision = "single")), cummax(x))
})

test_on("a deep copy stays on its device, and a finaliser cannot crash R", {
  copied <- data.table::copy(list(to_device(1:3)))[[1]]
  expect_output(print(copied), paste("on", backend))

  outcome <- NULL
  local({
    reg.finalizer(environment(), function(owner) {
      outcome <<- tryCatch(sum(to_host(owner$held)), gust_error = conditionMessage)
    })
    held <- to_device(1:3)
  })
  gc()
  expect_match(as.character(outcome), "^6$|collected as garbage")
})
