# Distances are summed in the same order as the oracle's, so results are compared bit for bit.

for (cloud in names(point_clouds)) {
  test_on(paste("exact, brute and the oracle agree on", cloud), {
    withr::local_seed(match(cloud, names(point_clouds)))
    for (d in c(1, 2, 3, 8, 33)) {
      n <- sample(c(67, 513, 2311), 1)
      data <- draw_cloud(cloud, n, sample(c(1, 37, 150), 1), d)
      metric <- sample(c("euclidean", "manhattan"), 1)
      weights <- if (runif(1) < 0.3) c(runif(1), sample(c(0, 0.1, 1, 50), d - 1, TRUE))
      cells <- if (runif(1) < 0.5) sample(c(1, 3, 50, n), 1)
      info <- deparse1(list(d = d, n = n, metric = metric, weights = weights, cells = cells))
      index <- nn_index(data$x, metric, weights, cells)
      distances <- oracle_distances(data$x, data$query, metric, weights)

      expect_identical(pairwise_distance(data$x, data$query, metric, weights), t(distances))
      for (k in c(1, 10, 33, if (n < 600) n)) {
        expected <- oracle_nearest(distances, k)
        expect_identical(nn_search(index, data$query, k), expected, info = info)
        expect_identical(nn_search(index, data$query, k, "brute"), expected, info = info)
      }
      for (radius in c(0, sort(distances)[c(1, 9 * nrow(distances))], if (n < 600) Inf)) {
        expected <- oracle_within(distances, radius)
        expect_identical(nn_within(index, data$query, radius), expected, info = info)
      }
    }
  })

  test_on(paste("points find each other in", cloud), {
    withr::local_seed(1)
    x <- point_clouds[[cloud]](701, 3)
    distances <- oracle_distances(x, x)
    expect_identical(nn_search(x, k = 7), oracle_nearest(distances, 7, self = TRUE))
    radius <- sort(distances)[[701 * 12]]
    expect_identical(nn_within(x, radius = radius), oracle_within(distances, radius, self = TRUE))
  })

  test_on(paste("cosine searches agree with its distances in", cloud), {
    withr::local_seed(2)
    data <- lapply(draw_cloud(cloud, 1201, 70, 4), \(points) points + 0.25)
    distances <- t(pairwise_distance(data$x, data$query, "cosine"))
    expect_values(distances, oracle_distances(data$x, data$query, "cosine"), 1e-14, scale = 1)
    index <- nn_index(data$x, "cosine")
    expect_identical(nn_search(index, data$query, 9), oracle_nearest(distances, 9))
    expect_identical(nn_search(index, data$query, 9, "brute"), oracle_nearest(distances, 9))
    radius <- sort(distances)[[500]]
    expect_identical(nn_within(index, data$query, radius), oracle_within(distances, radius))
  })
}

test_on("many columns are searched exactly", {
  withr::local_seed(3)
  for (d in c(128, 129, 700)) {
    data <- draw_cloud("normal", 300, 21, d)
    expected <- oracle_nearest(oracle_distances(data$x, data$query), 5)
    expect_identical(nn_search(nn_index(data$x), data$query, 5), expected)
  }
})

test_on("exact equals brute on a large cloud", {
  withr::local_seed(4)
  for (cloud in c("normal", "skewed_clusters", "decimal_lattice")) {
    data <- draw_cloud(cloud, 30011, 403, 4)
    expected <- nn_search(data$x, data$query, 12, "brute", backend = "cpu")
    expect_identical(nn_search(nn_index(data$x), data$query, 12), expected)
    expect_identical(nn_search(data$x, data$query, 12), expected)
  }
})

test_on("a few queries, whose cells a GPU shares out, are searched exactly", {
  withr::local_seed(12)
  withr::local_options(gust.threads = 16)
  for (cloud in c("normal", "lattice", "duplicates")) {
    data <- draw_cloud(cloud, 9001, 11, 3)
    index <- nn_index(data$x)
    distances <- oracle_distances(data$x, data$query)
    data$query[4, 1] <- NA
    for (k in c(1, 20, 200)) {
      expected <- oracle_nearest(distances, k)
      expected$idx[4, ] <- expected$dist[4, ] <- NA
      expect_identical(nn_search(index, data$query, k), expected)
      expect_identical(nn_search(index, data$query, k, "brute"), expected)
    }
  }
})

test_on("scaling by a power of two scales the distances, to the ends of the range", {
  withr::local_seed(5)
  data <- draw_cloud("lattice", 600, 40, 3)
  for (metric in c("euclidean", "manhattan")) {
    distances <- oracle_distances(data$x, data$query, metric)
    for (scale in 2^c(-1000, -520, -70, 70, 520, 1000)) {
      index <- nn_index(data$x * scale, metric)
      expected <- oracle_nearest(distances * scale, 20)
      expect_identical(nn_search(index, data$query * scale, 20), expected, info = scale)
      expected <- oracle_within(distances * scale, 2 * scale)
      expect_identical(nn_within(index, data$query * scale, 2 * scale), expected, info = scale)
    }
  }
})

test_on("points of wildly different sizes are searched exactly", {
  withr::local_seed(6)
  both <- matrix(rnorm(1400) * 10^sample(c(-320, -200, -30, 0, 30, 200, 307), 700, TRUE), 700)
  both[1:4, ] <- c(1.7e308, -1.7e308)
  for (metric in c("euclidean", "manhattan")) {
    distances <- pairwise_distance(both, metric = metric)
    expect_false(anyNA(distances))
    for (k in c(3, 699)) {
      expected <- oracle_nearest(distances, k, self = TRUE)
      expect_identical(nn_search(both, k = k, metric = metric), expected)
    }
  }
})

test_on("thousands of identical points list the lowest rows", {
  x <- rbind(matrix(1, 6000, 2), c(1, 2), matrix(0, 3000, 2))
  found <- nn_search(x, k = 3)
  expect_identical(found$idx[c(1, 3, 6000, 6001, 6002, 9001), ], rbind(
    2:4, c(1L, 2L, 4L), 1:3, 1:3, 6003:6005, 6002:6004
  ))
  expect_identical(rowSums(found$dist), replace(numeric(9001), 6001, 3))
  expect_identical(nn_within(nn_index(x), c(0, 0), 0)$idx, list(6002:9001))
})

test_on("one_shot searches the nearest points of the nearest representative", {
  withr::local_seed(7)
  data <- draw_cloud("normal", 1500, 90, 6)
  index <- nn_index(data$x)
  centres <- data$x[index$representatives, ]
  lists <- oracle_nearest(oracle_distances(data$x, centres), 60)$idx
  homes <- oracle_nearest(oracle_distances(centres, data$query), 1)$idx
  distances <- oracle_distances(data$x, data$query)
  true <- oracle_nearest(distances, 5)
  for (i in seq_along(homes)) distances[i, -lists[homes[[i]], ]] <- Inf
  expected <- oracle_nearest(distances, 5)

  expect_identical(nn_search(index, data$query, 5, "one_shot", candidates = 60), expected)
  expect_identical(nn_search(data$x, data$query, 5, "one_shot", candidates = 1500), true)
  hits <- vapply(1:90, \(i) sum(expected$idx[i, ] %in% true$idx[i, ]), 0)
  expect_lt(mean(hits), 5)
  expect_equal(
    nn_quality(index, data$query, 5, candidates = 60),
    list(recall = mean(hits) / 5, distance_ratio = mean(expected$dist / true$dist))
  )

  rough <- nn_search(index, k = 3, method = "one_shot")
  expect_false(any(rough$idx == 1:1500))
  expect_equal(
    nn_quality(index, k = 3, sample_size = 1500)$distance_ratio,
    mean(rough$dist / nn_search(index, k = 3)$dist)
  )
})

test_on("single precision is exact for its own distances", {
  withr::local_seed(8)
  for (cloud in c("normal", "lattice", "skewed_clusters")) {
    data <- lapply(draw_cloud(cloud, 900, 50, 5), to_device, precision = "single")
    distances <- t(to_host(pairwise_distance(data$x, data$query)))
    expect_values(distances, oracle_distances(to_host(data$x), to_host(data$query)), 1e-6)
    found <- nn_search(data$x, data$query, 8, representatives = 30)
    expect_identical(found$dist@precision, "single")
    found <- lapply(found, to_host)
    expect_identical(found$dist, oracle_nearest(distances, 8)$dist)
    expect_identical(found, lapply(nn_search(data$x, data$query, 8, "brute"), to_host))
    expect_identical(found, lapply(nn_search(nn_index(data$x), data$query, 8), to_host))
  }
})

test_on("data beyond the device's memory goes through in pieces", on = gpu_backends, {
  withr::local_seed(9)
  data <- draw_cloud("lattice", 1300, 300, 4)
  data$query[5, 2] <- NA
  run <- function() {
    list(
      nn_search(data$x, data$query, 7), nn_search(data$x, k = 3),
      nn_search(data$x, data$query[1:9, ], 900),
      nn_within(data$x, data$query, 1), nn_within(data$x, radius = 1),
      pairwise_distance(data$x, data$query)
    )
  }
  expected <- withr::with_options(list(gust.backend = "cpu"), run())
  gc()
  withr::local_options(gust.device_memory = cpp_memory_in_use(backend) + 2e5)
  expect_gt(length(shards_of(list(points = data$x), data$query, backend)), 1)
  expect_identical(run(), expected)
})

test_that("results do not depend on threads or vector width", {
  withr::local_seed(10)
  withr::local_options(gust.backend = "cpu")
  data <- draw_cloud("normal", 9001, 777, 7)
  run <- function(metric) {
    index <- nn_index(data$x, metric)
    distances <- pairwise_distance(data$query, metric = metric)
    list(index$order, nn_search(index, data$query, 6), distances)
  }
  for (metric in c("euclidean", "manhattan")) {
    expected <- run(metric)
    for (bits in c(128, 256)) {
      options <- list(gust.vector_bits = bits, gust.threads = bits / 128)
      expect_identical(withr::with_options(options, run(metric)), expected)
    }
  }
})

test_that("self-search is right across batches of queries", {
  withr::local_seed(11)
  x <- sample(3e5)^2
  found <- nn_search(x, backend = "cpu")
  expect_identical(x[found$idx], ifelse(x == 1, 4, (sqrt(x) - 1)^2))
})
