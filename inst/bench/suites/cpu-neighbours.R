source("neighbours.R", local = TRUE)
options(gust.backend = "cpu")

# Every peer's time includes building its tree. Self-searches drop each point's own column.
trees <- function(x, query, k, slow_ones = TRUE) {
  self <- is.null(query)
  others <- function(distances) if (self) distances[, -1] else distances
  peers <- list(
    peer("nabor", \() others(nabor::knn(x, query %||% x, k + self)$nn.dists)),
    peer("RANN", \() others(RANN::nn2(x, query %||% x, k + self)$nn.dists)),
    peer("FNN", \() if (self) FNN::get.knn(x, k)$nn.dist else FNN::get.knnx(x, query, k)$nn.dist),
    peer("dbscan", \() unname(dbscan::kNN(x, k, query = query)$dist))
  )
  if (slow_ones) peers else peers[1]
}

# FAISS works in single precision, with as many threads as there are cores.
faiss <- function(x, query, k) {
  function() {
    files <- c(x = tempfile(), query = tempfile(), distances = tempfile())
    on.exit(unlink(files))
    writeBin(as.double(t(x)), files[["x"]], size = 4)
    writeBin(as.double(t(query)), files[["query"]], size = 4)
    seconds <- suppressWarnings(
      system2("python3", c("faiss_flat.py", files, ncol(x), k), stdout = TRUE, stderr = FALSE)
    )
    if (length(seconds) == 1) {
      value <- readBin(files[["distances"]], "double", nrow(query) * k, size = 4)
      list(seconds = as.double(seconds), value = value, label = "FAISS flat")
    }
  }
}

shapes <- data.frame(
  label = c("3-d", "8-d", "32-d near 6-d", "32-d, 1e3 queries"),
  columns = c(3, 8, 32, 32), intrinsic = c(3, 8, 6, 32), queries = c(2e4, 2e4, 2e4, 1e3),
  target = c(2, 4, 20, 30)
)
for (shape in split(shapes, seq_len(nrow(shapes)))) {
  draw <- cloud(shape$columns, shape$intrinsic)
  x <- draw(2e5)
  query <- draw(shape$queries)
  search <- function(k) \() nn_search(x, query, k)$dist
  name <- paste0("10-NN, ", shape$label)
  compare(paste0(name, ", trees"), search(10), trees(x, query, 10), shape$target)
  compare(paste0(name, ", FAISS"), search(10), faiss(x, query, 10), agree = agree_within(1e-3))
  if (shape$columns <= 8) {
    for (k in c(1, 100)) {
      compare(paste0(k, "-NN, ", shape$label), search(k), trees(x, query, k, slow_ones = FALSE))
    }
  }
  one <- query[1, , drop = FALSE]
  index <- nn_index(x)
  peers <- trees(x, one, 10, slow_ones = FALSE)
  compare(paste0("one query, ", shape$label), \() nn_search(x, one, 10)$dist, peers)
  compare(paste0("one query to an index, ", shape$label), \() nn_search(index, one, 10))
}

x <- cloud(3)(1e6)
compare("self-search, 1e6 points, 3-d", \() nn_search(x, k = 10)$dist, trees(x, NULL, 10, FALSE))
x <- x[1:2e5, ]
compare(
  "within a radius, 2e5 points, 3-d", \() nn_within(x, radius = 0.1)$dist,
  peer("dbscan", \() dbscan::frNN(x, 0.1)$dist)
)

x <- cloud(5)(5e4)
query <- cloud(5)(5e4)
frames <- lapply(list(x = x, query = query), as.data.frame)
peers <- trees(x, query, 7, slow_ones = FALSE)
compare("7-NN, 5e4 points, 5-d, matrices", \() nn_search(x, query, 7)$dist, peers)
compare("7-NN, 5e4 points, 5-d, data frames", \() nn_search(frames$x, frames$query, 7)$dist, peers)
x <- x[1:1000, ]
compare("self-search, 1,000 points, 5-d", \() nn_search(x, k = 7)$dist, trees(x, NULL, 7))

x <- cloud(16)(5000)
compare(
  "all pairs, 5,000 points, 16-d", \() pairwise_distance(x), peer("stats", \() dist(x), "dist"),
  agree = \(ours, theirs) isTRUE(all.equal(ours[lower.tri(ours)], c(theirs)))
)

for (intrinsic in c(8, 32)) {
  draw <- cloud(32, intrinsic)
  chart_one_shot(paste0("one shot, 32-d near ", intrinsic, "-d"), draw(2e5), draw(5000))
}
