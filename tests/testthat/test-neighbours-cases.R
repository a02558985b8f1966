case(
  "centimetres at map offsets",
  nn_search(
    cbind(5e5 + c(0, 0.01, 0.02, 0.03, 0.04), 5.4e6 + c(0, 0.09, 0.03, 0.12, 0.06)),
    cbind(5e5 + 0.031, 5.4e6 + 0.1),
    k = 3
  )$idx,
  c(4, 2, 5)
)
case(
  "duplicates never list themselves",
  nn_search(cbind(c(0, 0, 0, 1), c(0, 0, 0, 1)), k = 2)$idx,
  c(2, 1, 1, 1, 3, 3, 2, 2)
)
case(
  "k is every point",
  nn_search(cbind(c(0, 1, 3, 7, 12), 0), cbind(2.4, 0), k = 5)$idx,
  c(3, 2, 1, 4, 5)
)
case(
  "a point on the radius",
  nn_within(rbind(c(0, 0, 0.5), c(1, 1, 1), c(2, 2, 2)), cbind(0, 0, 0), radius = sqrt(3))$idx[[1]],
  c(1, 2)
)
case("a missing query", nn_search(cbind(1:20, 1:20), rbind(c(NA, 2.2), c(2.2, 2.2)))$idx, c(NA, 2))
case(
  "an index after saving",
  nn_search(unserialize(serialize(nn_index(cbind(c(0, 1, 3, 7), 0)), NULL)), cbind(2.4, 0), 2)$idx,
  c(3, 2)
)
case("one column", nn_search(c(5, 1, 9), c(8, 0, 3))$idx, c(3, 2, 1))
case("one point", unlist(nn_search(nn_index(cbind(1, 1)), c(4, 5))), c(1, 5))
case(
  "cosines of the axes, and of a tiny angle",
  pairwise_distance(rbind(c(3, 0), c(0, 1e-300), c(-1e300, 0), c(1, 1e-10)), c(7, 0), "cosine"),
  c(0, 1, 2, 5e-21)
)

test_on("distances are those of dist()", {
  x <- as.matrix(USArrests)
  for (metric in c("euclidean", "manhattan")) {
    expected <- as.matrix(dist(x, metric))
    expect_equal(pairwise_distance(x, metric = metric), expected, tolerance = 1e-15)
  }
})

test_on("queries without distances give NA among others", {
  withr::local_seed(1)
  data <- draw_cloud("normal", 900, 300, 3)
  bad <- c(1, 17, 160, 300)
  query <- replace(data$query, cbind(bad, c(1, 2, 3, 3)), c(NA, NaN, Inf, -Inf))
  for (method in c("exact", "brute", "one_shot")) {
    expected <- nn_search(data$x, data$query, 2, method)
    expected$idx[bad, ] <- expected$dist[bad, ] <- NA
    expect_identical(nn_search(data$x, query, 2, method), expected)
  }
  expected <- nn_within(data$x, data$query, 0.4)
  expected$idx[bad] <- list(NA_integer_)
  expected$dist[bad] <- list(NA_real_)
  expect_identical(nn_within(data$x, query, 0.4), expected)
  expect_values(pairwise_distance(data$x, query)[, bad], rep(NA, 3600))
  expect_values(nn_search(data$x, c(0, 0, 0), metric = "cosine")$dist, NA)
  expect_values(nn_search(data$x, c(1, NA, 1), weights = c(1, 0, 1))$idx, NA)
})

test_on("no queries give no rows", {
  x <- cbind(a = 1:5, b = 0)
  none <- x[0, ]
  expect_identical(nn_search(x, none, 2), list(idx = matrix(0L, 0, 2), dist = matrix(0, 0, 2)))
  expect_identical(nn_within(x, none, 1), list(idx = list(), dist = list()))
  expect_identical(pairwise_distance(x, none), matrix(0, 5, 0))
  expect_identical(pairwise_distance(none, x), matrix(0, 0, 5))
  expect_identical(nn_within(1, radius = 9), list(idx = list(integer()), dist = list(double())))
})

test_on("data as users hold it gives the same result", {
  withr::local_seed(2)
  x <- data.frame(a = sample(50L, 400, TRUE), b = runif(400), c = runif(400) < 0.5)
  query <- data.frame(note = "text", c = TRUE, b = runif(9), a = 1:9)
  clean <- function(frame) unname(data.matrix(frame[c("a", "b", "c")]))
  expected <- nn_search(clean(x), clean(query), 3, weights = c(1, 20, 3))
  expect_identical(nn_search(x, query, 3, weights = c(c = 3, a = 1, b = 20)), expected)
  index <- nn_index(tibble::as_tibble(x), weights = c(1L, 20L, 3L))
  expect_identical(nn_search(index, data.table::as.data.table(query), 3), expected)
  expect_identical(nn_search(index, data.matrix(query), 3), expected)
  expect_identical(nn_search(index, unlist(query[4, -1]), 3)$idx, expected$idx[4, , drop = FALSE])
  expect_identical(nn_search(bit64::as.integer64(c(10, 20, 2^40)), 2^39 + 99)$idx, matrix(3L))
})

test_on("results are named by the rows of the queries", {
  x <- rbind(p = c(0, 0), q = c(3, 4))
  expect_identical(nn_search(x)$dist, rbind(p = 5, q = 5))
  expect_identical(nn_within(x, radius = 5)$idx, list(p = 2L, q = 1L))
})

test_on("device arrays give device arrays", {
  withr::local_seed(3)
  data <- draw_cloud("lattice", 700, 300, 3)
  data$query[7, 1] <- NA
  storage.mode(data$x) <- "integer"
  placed <- lapply(data, to_device)
  withr::local_options(gust.backend = "auto")
  for (method in c("exact", "one_shot")) {
    expected <- nn_search(data$x, data$query, 4, method, backend = "cpu")
    for (x in list(data$x, placed$x, nn_index(placed$x))) {
      found <- nn_search(x, placed$query, 4, method)
      expect_identical(gust_last_run()$backend, backend)
      expect_true(is_device_array(found$idx) && is_device_array(found$dist))
      expect_identical(lapply(found, to_host), expected)
    }
    expect_identical(lapply(nn_search(placed$x, data$query, 4, method), to_host), expected)
    expect_identical(gust_last_run()$backend, backend)
  }
  expect_identical(nn_within(placed$x, placed$query, 1), nn_within(data$x, data$query, 1))
  distances <- pairwise_distance(placed$x, placed$query)
  expect_true(is_device_array(distances))
  expect_identical(to_host(distances), pairwise_distance(data$x, data$query))
  expect_identical(nn_search(placed$x, c(0, 0, 0)), nn_search(data$x, c(0, 0, 0)))
  expect_identical(lapply(nn_search(placed$x, backend = "cpu"), to_host), nn_search(data$x))
})

test_on("an index puts each point with its nearest representative, on any back end", {
  withr::local_seed(4)
  x <- point_clouds$decimal_lattice(3000, 2)
  seed <- .Random.seed
  index <- nn_index(x)
  expect_identical(.Random.seed, seed)
  homes <- oracle_nearest(oracle_distances(x[index$representatives, ], x), 1)$dist
  centres <- x[rep(index$representatives, index$sizes), ]
  expect_equal(sqrt(rowSums((x[index$order, ] - centres)^2)), homes[index$order])
  expect_identical(sort(index$order), 1:3000)
  expect_gt(summary(index)$empty_cells, 0)

  fields <- setdiff(names(index), "resident")
  expect_identical(unclass(index)[fields], unclass(nn_index(x, backend = "cpu"))[fields])
  expect_identical(nn_search(index, k = 2, backend = "cpu"), nn_search(index, k = 2))
})

test_on("an index stays on its device until it is collected", on = gpu_backends, {
  gc()
  before <- cpp_memory_in_use(backend)
  index <- nn_index(matrix(as.double(1:30000), ncol = 3))
  held <- cpp_memory_in_use(backend)
  expect_gt(held, before + 240000)
  nn_search(index, c(1, 2, 3))
  expect_identical(cpp_memory_in_use(backend), held)
  rm(index)
  gc()
  expect_identical(cpp_memory_in_use(backend), before)
})

test_that("a device without double precision searches single precision only", {
  skip_if_not("opencl" %in% backends, "OpenCL is not being tested")
  withr::local_options(gust.opencl_double = FALSE, gust.backend = "opencl")
  x <- cbind(1:400, 0) / 2
  expect_refusal(nn_search(x), "precision = \"single\"")
  expect_refusal(pairwise_distance(x), "precision = \"single\"")
  placed <- to_device(x, precision = "single")
  expect_identical(lapply(nn_search(placed, k = 2), to_host), nn_search(x, k = 2, backend = "cpu"))
  expect_identical(nn_within(placed, c(0, 0), 1 - 1e-12)$idx, list(1L))
})

test_that("a saved index works in another session and in a fork", {
  index <- nn_index(as.matrix(quakes), "manhattan", backend = backends[[1]])
  expected <- nn_search(index, k = 2, backend = "cpu")
  expect_identical(in_new_session(bquote(nn_search(.(index), k = 2))), expected)
  skip_on_os("windows")
  child <- parallel::mcparallel(nn_search(index, k = 2, backend = "auto"))
  expect_identical(parallel::mccollect(child)[[1]], expected)
})

test_that("an index prints its size and balance", {
  index <- nn_index(rep(c(0, 10), c(3, 1)), weights = 2, representatives = 4)
  expect_output(print(index), "4 points of 1 column, weighted euclidean>\n4 cells of 0 to 3 points")
  expect_output(print(summary(index)), "4 cells, 2 empty.*Imbalance: 2.5 ")
})

test_that("a damaged, edited or newer index is refused", {
  index <- nn_index(cbind(1:50, 0))
  edited <- function(...) nn_search(utils::modifyList(index, list(...)), c(1, 1))
  expect_refusal(edited(version = 2L), "format 2, from a later release")
  expect_refusal(edited(version = NULL), "`version` is not valid")
  expect_refusal(edited(order = c(51L, 2:50)), "`order` is not valid")
  expect_refusal(edited(order = 1:49), "`order` is not valid")
  expect_refusal(edited(sizes = index$sizes + 1L), "`sizes` is not valid")
  expect_refusal(edited(representatives = NA_integer_), "`representatives` is not valid")
  expect_refusal(edited(points = "a"), "`points` is not valid")
  expect_refusal(edited(weights = 1), "`weights` is not valid")
  expect_refusal(edited(metric = "taxi"), "`metric` is not valid")
  expect_refusal(edited(resident = NULL), "`resident` is not valid")
  expect_refusal(edited(metric = "manhattan"), "was changed")
  copy <- index
  copy$points[1, 1] <- 99
  expect_refusal(nn_search(copy, c(1, 1)), "was changed")
  expect_identical(nn_search(index, c(1, 1))$idx, matrix(1L))
})

test_that("bad input is refused, with its cause", {
  x <- cbind(a = c(0, 1, 3), b = 0)
  expect_refusal(nn_search(x, cbind(0.9, 0), k = 5), "`k` must be at most .* points \\(3\\), not 5")
  expect_refusal(nn_search(x, k = 3), "other points \\(2\\)")
  expect_refusal(nn_search(x, k = 1.5), "`k` must be a whole number from 1")
  expect_refusal(nn_search(replace(x, 5, NA)), "row 2 of column `b` is NA")
  expect_refusal(nn_index(cbind(1, c(1, Inf))), "row 2 of column 2 is Inf")
  expect_refusal(pairwise_distance(to_device(replace(x, 3, NaN))), "row 3 of column `a` is NaN")
  expect_refusal(nn_index(x, "cosine"), "zero vector.*row 1")
  expect_refusal(nn_index(x[0, ]), "at least one row and one column, not 0 x 2")
  expect_refusal(nn_index(array(0, c(2, 2, 2))), "a point in each row")
  expect_refusal(nn_index(matrix(0, 1, 1e6 + 1)), "at most 1,000,000 columns")
  expect_refusal(nn_index(iris), "Column `Species` of `x` must be numeric")
  expect_refusal(nn_index(nn_index(x)), "not an index")
  expect_refusal(nn_index(x, representatives = 4), "`representatives` must be at most")
  expect_refusal(nn_index(x, "chebyshev"), "`metric` must be one of")
  expect_refusal(nn_index(x, weights = 1), "one number for each column")
  expect_refusal(nn_index(x, weights = c(1, -1)), "not negative")
  expect_refusal(nn_index(x, weights = c(a = 1, z = 1)), "lacks \"b\"")
  expect_refusal(nn_index(x + 1, "cosine", c(1, 1)), "cannot be combined")
  expect_refusal(nn_search(x, cbind(a = 1, z = 2)), "lacks \"b\"")
  expect_refusal(nn_search(x, cbind(b = 1, a = 1, b = 2)), "only one column named \"b\"")
  expect_refusal(nn_search(x, 1:3), "`query` must have 2 values, not 3")
  expect_refusal(nn_search(x, matrix(0, 2, 3)), "`query` must have 2 columns, not 3")
  expect_refusal(nn_search(nn_index(x), metric = "euclidean"), "`metric` cannot be given")
  expect_refusal(nn_within(nn_index(x), radius = 1, weights = 1:2), "`weights` cannot be given")
  expect_refusal(nn_search(x, metirc = "cosine"), "Did you mean `metric`")
  expect_refusal(nn_search(nn_index(x), eps = 0), "`eps` is not an argument")
  expect_refusal(nn_search(x, candidates = 2), "only to `method = \"one_shot\"`")
  expect_refusal(nn_search(x, k = 2, method = "one_shot", candidates = 2), "from 3")
  expect_refusal(nn_within(x), "`radius` must be given")
  expect_refusal(nn_within(x, radius = -1), "`radius` must be one number that is not negative")
})

test_on("a result too large for memory is refused with its size", {
  x <- as.double(1:4e6)
  expect_refusal(nn_search(x, k = 1e6), "would take 48000 GB")
  expect_refusal(pairwise_distance(x), "would take 128000 GB")
})

test_that("a radius that takes in too much is refused from a sample", {
  expect_refusal(nn_within(1:1e6, radius = Inf, backend = "cpu"), "would take more than 5625 GB")
})

test_that("progress shows only when it is wanted, and is wiped", {
  run <- function() with_progress("Work", \(report) c(report(0.5), report(NA), 7), patience = 0)
  withr::local_options(gust.progress = FALSE)
  expect_silent(run())
  options(gust.progress = TRUE)
  shown <- evaluate_promise(run())
  expect_identical(shown$result, 7)
  expect_match(paste(shown$messages, collapse = ""), "^\rWork: 50%.*\rWork: 0 s so far *\r +\r$")
  expect_silent(nn_search(1:10))
})

test_on("Ctrl-C stops a long search and frees what it held", {
  skip_on_os("windows")
  outcome <- in_new_session(bquote({
    options(gust.backend = .(backend))
    x <- matrix(as.double(1:2e7), ncol = 4)
    nn_search(x[1:9, ], method = "brute")
    system(sprintf("sleep 1 && kill -INT %d", Sys.getpid()), wait = FALSE)
    # Uninterrupted, this takes from many seconds to hours.
    stopped <- tryCatch(nn_search(x, method = "brute"), interrupt = function(e) TRUE)
    list(stopped, gust:::cpp_memory_in_use(.(backend)), nn_search(c(1, 2, 4))$idx)
  }))
  expect_identical(outcome, list(TRUE, 0, matrix(c(2L, 1L, 2L))))
})

test_on("an index saved in format 1 still works", {
  index <- readRDS(test_path("fixtures", "nn-index-1.rds"))
  distances <- oracle_distances(index$points, index$points, "manhattan", c(1, 2))
  expect_identical(nn_search(index, k = 3), oracle_nearest(distances, 3, self = TRUE))
})
