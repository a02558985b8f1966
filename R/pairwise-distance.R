#' Distances between all pairs of points
#'
#' The distance from each row of `x` to each row of `y`, by the same arithmetic as [nn_search()].
#' Unlike [dist()] it takes two sets of points and returns a full matrix. One that cannot fit in
#' memory is refused.
#'
#' @inheritParams nn_index
#' @param y Other points, matched to the columns of `x` as `query` is by [nn_search()]. `NULL` means
#'   `x`.
#' @return A matrix with a row for each point of `x` and a column for each point of `y`, named by
#'   their row names. It is a device array if `x` or `y` is one. A point of `y` with a missing or
#'   infinite value, or a zero vector under `"cosine"`, gives `NA`.
#' @examples
#' pairwise_distance(USArrests[1:4, ])
#' pairwise_distance(USArrests[1:4, ], USArrests[5:6, ], "manhattan", weights = c(1, 0.1, 0, 1))
#' @export
pairwise_distance <- function(x, y = NULL, metric = c("euclidean", "manhattan", "cosine"),
                              weights = NULL, backend = getOption("gust.backend", "auto")) {
  if (missing(x)) refuse_absent("x")
  backend <- check_backend(backend)
  points <- as_points(x, "x")
  if (nrow(points) > 0 || ncol(points) == 0) points <- training_points(points)
  source <- source_on(measured_points(points, metric, weights), backend)
  others <- on_backend(queries_for(source, y, "y"), backend)
  like <- if (is_device_array(points)) source$points else others
  inputs <- list(source$points, others)
  distances <- with_progress("Measuring", function(report) {
    cpp_pairwise_distance(source, others, like, placed_request(inputs, backend, report))
  })
  shaped_result(distances, c(nrow(points), nrow(others)), list(rownames(points), rownames(others)))
}
