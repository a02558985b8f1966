# Neighbour search in plain R, with a row for each query.

oracle_distances <- function(x, query, metric = "euclidean", weights = NULL) {
  weights <- weights %||% rep(1, ncol(x))
  if (metric == "cosine") {
    return(1 - tcrossprod(query / sqrt(rowSums(query^2)), x / sqrt(rowSums(x^2))))
  }
  sums <- 0
  for (j in seq_len(ncol(x))) {
    gaps <- abs(outer(query[, j], x[, j], "-"))
    sums <- sums + if (metric == "manhattan") weights[[j]] * gaps else weights[[j]] * gaps * gaps
  }
  if (metric == "manhattan") sums else sqrt(sums)
}

# The rows in order of distance for each query, as far as `keep` says.
oracle_lists <- function(distances, self, keep) {
  idx <- lapply(seq_len(nrow(distances)), function(i) {
    rows <- order(distances[i, ])
    if (self) rows <- rows[rows != i]
    rows[keep(distances[i, rows])]
  })
  list(idx = idx, dist = Map(\(i, rows) distances[i, rows], seq_along(idx), idx))
}

oracle_nearest <- function(distances, k, self = FALSE) {
  lapply(oracle_lists(distances, self, \(sorted) seq_len(k)), \(lists) do.call(rbind, lists))
}

oracle_within <- function(distances, radius, self = FALSE) {
  oracle_lists(distances, self, \(sorted) sorted <= radius)
}

# Each draws n points with d columns, of a kind that search libraries get wrong.
point_clouds <- list(
  normal = \(n, d) matrix(rnorm(n * d), n),
  lattice = \(n, d) matrix(sample(0:4, n * d, TRUE), n) + 0,
  decimal_lattice = \(n, d) matrix(sample(0:9, n * d, TRUE), n) / 10,
  duplicates = \(n, d) matrix(rnorm(7 * d), 7)[sample(7, n, TRUE, 2^(1:7)), , drop = FALSE],
  skewed_clusters = function(n, d) {
    cluster <- sample(4, n, TRUE, c(80, 15, 4, 1))
    matrix(rnorm(n * d), n) * c(1e-6, 1, 1e-3, 1e4)[cluster] + c(1, -30, 1e3, 1e7)[cluster]
  },
  far_from_origin = \(n, d) 5.4e6 + matrix(sample(0:99, n * d, TRUE), n) / 100,
  sorted = \(n, d) matrix(sort(runif(n)), n, d)
)

# Points and queries from one cloud.
draw_cloud <- function(cloud, n, m, d) {
  both <- point_clouds[[cloud]](n + m, d)
  queries <- sample(n + m, m)
  list(x = both[-queries, , drop = FALSE], query = both[queries, , drop = FALSE])
}
