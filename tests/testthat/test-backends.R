test_that("gust_backends() has a row for each back end, with a remedy where one is absent", {
  found <- gust_backends()
  expect_named(found, c("backend", "available", "device", "double", "memory", "reason", "algebra"))
  expect_setequal(found$backend, c("cuda", "opencl", "cpu"))
  expect_true(all(found$available[found$backend %in% backends]))
  expect_false(anyNA(found$reason[!found$available]))
})

test_on("a named back end is the one that runs", {
  moving_mean(1:10, 3)
  expect_identical(gust_last_run()$backend, backend)
  resident <- to_device(1:10)
  reduce_sum(1:10, backend = "cpu")
  cumulative_sum(resident, backend = "auto")
  expect_identical(gust_last_run(), list(backend = backend, reason = "The input lives there."))
  expect_values(cumulative_sum(resident, backend = "cpu"), cumsum(1:10))
  expect_identical(gust_last_run()$backend, "cpu")
})

test_that("\"auto\" keeps light work on the CPU", {
  moving_mean(as.double(1:1e6), 10, backend = "auto")
  expect_identical(gust_last_run()$backend, "cpu")
})

without_gpus <- c(CUDA_VISIBLE_DEVICES = "", OCL_ICD_VENDORS = "none", OCL_ICD_FILENAMES = "")

test_that("without devices, a named back end fails with the reason and \"auto\" is the CPU", {
  skip_on_os("mac") # Its OpenCL device cannot be hidden.
  outcome <- in_new_session(quote(list(
    errors = lapply(c("cuda", "opencl"), function(backend) {
      tryCatch(moving_mean(1:3, 2, backend = backend), gust_error = conditionMessage)
    }),
    reasons = gust_backends()$reason[1:2],
    values = to_host(moving_mean(to_device(1:3), 2)),
    backend = gust_last_run()$backend
  )), without_gpus)
  expect_match(outcome$errors[[1]], outcome$reasons[[1]], fixed = TRUE)
  expect_match(outcome$errors[[2]], outcome$reasons[[2]], fixed = TRUE)
  expect_identical(outcome[3:4], list(values = c(NA, 1.5, 2.5), backend = "cpu"))
})

test_on("a saved device array opens on a machine without that device", {
  path <- withr::local_tempfile()
  saveRDS(to_device(c(a = 1, b = 2, c = 4), precision = "single"), path)
  sums <- in_new_session(bquote(to_host(moving_sum(readRDS(.(path)), 2))), without_gpus)
  expect_identical(sums, c(a = NA, b = 3, c = 6))
})

test_on("a device that does not exist is refused", on = gpu_backends, {
  option <- paste0("gust.", backend, "_device")
  withr::local_options(stats::setNames(list(99), option))
  expect_refusal(moving_mean(1:3, 2), paste0(option, ".*not 99"))
})

many_results <- function(x, by) {
  list(
    moving_mean(x, 100), moving_sd(x, 5000), moving_median(x, 9),
    moving_sum(x, 50, index = seq_along(x) %/% 2), moving_ewma(x, 0.01),
    reduce_var(x), reduce_mean(x, by = by), reduce_sum(matrix(x, 30), 2),
    cumulative_sum(x), cumulative_sd(x, by = by, reverse = TRUE)
  )
}

test_on("results have the same bits on every run, with any threads or vectors", {
  withr::local_seed(1)
  x <- stats::rnorm(6e5)
  by <- sample.int(7, length(x), replace = TRUE)
  first <- many_results(x, by)
  settings <- list(
    list(gust.threads = 1, gust.vector_bits = 256),
    list(gust.threads = 2, gust.vector_bits = 128)
  )
  for (setting in settings) {
    expect_true(identical(withr::with_options(setting, many_results(x, by)), first))
  }
})

test_on("data larger than the device streams through unchanged", on = gpu_backends, {
  withr::local_seed(2)
  x <- stats::rnorm(6e5)
  by <- sample.int(7, length(x), replace = TRUE)
  some_results <- function() {
    c(many_results(x, by), list(reduce_median(x), moving_mean(x, 2500, edges = "partial")))
  }
  whole <- some_results()
  gc()
  withr::local_options(gust.device_memory = cpp_memory_in_use(backend) + 3e6)
  expect_true(identical(some_results(), whole))
  expect_refusal(moving_mean(x, 5e5), "out of memory")
})

test_that("the default number of threads follows the environment", {
  threads <- function() sub(" .*", "", utils::tail(gust_backends()$device, 1))
  expect_identical(withr::with_envvar(c(OMP_THREAD_LIMIT = "1"), threads()), "1")
  expect_lte(as.integer(withr::with_envvar(c(`_R_CHECK_LIMIT_CORES_` = "TRUE"), threads())), 2)
  expect_identical(withr::with_options(list(gust.threads = 5), threads()), "5")
  withr::local_options(gust.threads = "many")
  expect_refusal(reduce_sum(double(1e6), backend = "cpu"), 'gust.threads.*not "many"')
})

test_on("a forked child answers on the CPU after its parent used a device", {
  skip_on_os("windows")
  x <- as.double(1:1e6)
  resident <- to_device(x)
  expected <- to_host(moving_sum(resident, 3))
  withr::local_options(gust.backend = "auto")
  in_child <- function(k) {
    gc()
    list(
      same = identical(to_host(moving_sum(to_device(x), 3)), expected),
      backend = gust_last_run()$backend,
      inherited = tryCatch(reduce_max(resident), gust_error = conditionMessage)
    )
  }
  for (child in parallel::mclapply(1:2, in_child, mc.cores = 2)) {
    expect_identical(child[1:2], list(same = TRUE, backend = "cpu"))
    if (backend == "cpu") {
      expect_identical(child$inherited, 1e6)
    } else {
      expect_match(child$inherited, "to_host\\(\\) before forking")
    }
  }
  expect_identical(reduce_max(resident), 1e6)
})

test_on("Ctrl-C stops a long call and frees what it held", {
  skip_on_os("windows")
  outcome <- in_new_session(bquote({
    options(gust.backend = .(backend))
    x <- as.double(1:2e7)
    moving_sum(x[1:9], 2, weights = 1:2)
    system(sprintf("sleep 1 && kill -INT %d", Sys.getpid()), wait = FALSE)
    # Uninterrupted, this takes from many seconds to hours.
    stopped <- tryCatch(moving_sum(x, 5e5, weights = x[1:5e5]), interrupt = function(e) TRUE)
    list(stopped, gust:::cpp_memory_in_use(.(backend)), moving_sum(1:3, 2))
  }))
  expect_identical(outcome, list(TRUE, 0, c(NA, 3, 5)))
})

test_on("a damaged or unwritable kernel cache only costs time", on = intersect(backends, "cuda"), {
  cache <- withr::local_tempdir()
  sums <- function() {
    in_new_session(quote(moving_sum(1:3, 2, backend = "cuda")), c(R_USER_CACHE_DIR = cache))
  }
  expect_identical(sums(), c(NA, 3, 5))
  kernels <- dir(cache, "kernel$", recursive = TRUE, full.names = TRUE)
  expect_length(kernels, 1)
  writeBin(readBin(kernels, "raw", 2000), kernels)
  expect_identical(sums(), c(NA, 3, 5))
  cache <- file.path(kernels, "beneath-a-file")
  expect_identical(sums(), c(NA, 3, 5))
})
