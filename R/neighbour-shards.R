# Points that a GPU cannot hold at once are searched shard by shard, and the results merged.

# The rows of each shard, or NULL if there is no need of any.
shards_of <- function(source, queries, backend) {
  if (backend == "auto" && is_device_array(queries)) backend <- cpp_home(queries)
  if (backend %in% c("auto", "cpu") || is_device_array(source$points)) {
    return(NULL)
  }
  rows <- nrow(source$points)
  # With less room than this, an error from the device is kinder than the wait.
  size <- max(cpp_nn_rows_that_fit(source, backend), ceiling(rows / 1000))
  if (rows > size) lapply(seq(1, rows, by = size), \(first) first:min(first + size - 1, rows))
}

shard_source <- function(source, rows) {
  points <- source$points[rows, , drop = FALSE]
  list(points = points, metric = source$metric, weights = source$weights)
}

nearest_in_shards <- function(source, queries, search, shards) {
  count <- nrow(queries)
  wanted <- search$k + search$self
  cpp_nn_check_memory(12 * count * search$k, "The result would take")
  best <- NULL
  for (rows in shards) {
    part <- utils::modifyList(search, list(k = min(wanted, length(rows)), self = FALSE))
    found <- lapply(nearest(shard_source(source, rows), queries, part), to_host)
    best <- nearest_of(c(best$idx, rows[found$idx]), c(best$dist, found$dist), count, wanted)
  }
  if (search$self) best <- without_rows(best, seq_len(count))
  lapply(best, beside, queries)
}

# The k nearest of each query, from matrices with `count` rows.
nearest_of <- function(idx, dist, count, k) {
  sorted <- matrix(order(rep_len(seq_len(count), length(idx)), dist, idx), count, byrow = TRUE)
  kept <- sorted[, seq_len(min(k, ncol(sorted)))]
  list(idx = idx[c(kept)], dist = dist[c(kept)])
}

# One neighbour fewer for each query: its own row if that was found, or else the last.
without_rows <- function(found, own) {
  dist <- replace(found$dist, which(found$idx == own), NA)
  nearest_of(c(found$idx), c(dist), length(own), length(dist) / length(own) - 1)
}

within_in_shards <- function(source, queries, search, shards) {
  count <- nrow(queries)
  hits <- list()
  for (rows in shards) {
    found <- within_radius(shard_source(source, rows), queries, replace(search, "self", FALSE))
    hits$query <- c(hits$query, rep(seq_len(count), lengths(found$idx)))
    hits$idx <- c(hits$idx, rows[unlist(found$idx)], integer())
    hits$dist <- c(hits$dist, unlist(found$dist), double())
    cpp_nn_check_memory(32 * length(hits$idx), "The result would take more than")
  }
  # A query with no distances has had an NA from every shard.
  spare <- if (search$self) hits$idx == hits$query else is.na(hits$idx) & duplicated(hits$query)
  kept <- order(hits$dist, hits$idx)
  kept <- kept[!spare[kept]]
  query <- factor(hits$query[kept], seq_len(count))
  lapply(hits[c("idx", "dist")], \(values) unname(split(values[kept], query)))
}
