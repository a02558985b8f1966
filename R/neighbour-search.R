#' Find nearest neighbours
#'
#' `nn_search()` finds the `k` points nearest to each query, and `nn_within()` all those within a
#' radius. Neither ever holds the distances of all pairs.
#'
#' `"exact"` passes over the cells of a Random Ball Cover that the triangle inequality rules out,
#' and returns precisely what `"brute"` does. With few queries and no index, or where nothing can be
#' ruled out, it works as brute force does. `"one_shot"` is approximate: each representative lists
#' its `candidates` nearest points, and a query searches only the list of its nearest
#' representative. Making the lists takes longer than a search, so it pays with an index, which
#' keeps those it last used. Check it with [nn_quality()].
#'
#' Distances come from the differences of coordinates, so they are right for points that are close
#' together and far from the origin. In double precision, every back end returns the same bits. A
#' GPU searches [single-precision][to_device()] points in single precision.
#'
#' In an interactive session a long search shows its progress, unless
#' `options(gust.progress = FALSE)`. A result that cannot fit in memory is refused.
#'
#' @inheritParams nn_index
#' @param x An index from [nn_index()], or the points as that takes them.
#' @param query Points to search from, one per row. If both they and `x` have column names, columns
#'   are matched by name and extra ones are ignored. A vector is one point, or many if `x` has one
#'   column. `NULL` searches from the points of `x`, and leaves each one's own row out of its
#'   result.
#' @param k How many neighbours to find, up to the number of points that could be one.
#' @param method `"exact"`, `"brute"` or `"one_shot"`.
#' @param ... `metric`, `weights` and `representatives`, as for [nn_index()], if `x` is not an
#'   index.
#' @param candidates For `"one_shot"`, how many points a query is compared with. More find more of
#'   the true neighbours. The default is the size of four average cells, and at least `4 * k`.
#' @param radius The greatest distance, which is included.
#' @return A list of `idx`, the row numbers in `x`, and `dist`, the distances (not squared). They
#'   come nearest first, with ties going to the lower row.
#'
#'   For `nn_search()` both are matrices with a row for each query and `k` columns, and device
#'   arrays if `x` or `query` is one. For `nn_within()` both are lists with an ordinary vector for
#'   each query.
#'
#'   A query with a missing or infinite value, or a zero vector under `"cosine"`, gives `NA`.
#' @examples
#' places <- quakes[c("long", "lat")]
#' nn_search(places, data.frame(lat = c(-20, -30), long = 181), k = 3)
#'
#' # Each point's two nearest others
#' head(nn_search(places, k = 2)$idx)
#'
#' # How many others are within a degree
#' summary(lengths(nn_within(places, radius = 1)$idx))
#' @export
nn_search <- function(x, query = NULL, k = 1, method = c("exact", "brute", "one_shot"), ...,
                      candidates = NULL, backend = getOption("gust.backend", "auto")) {
  if (missing(x)) refuse_absent("x")
  backend <- check_backend(backend)
  method <- check_choice(method, c("exact", "brute", "one_shot"), "method")
  source <- neighbour_source(x, ...)
  self <- is.null(query)
  k <- check_k(k, source, self)
  if (!is.null(candidates) && method != "one_shot") {
    abort("`candidates` applies only to `method = \"one_shot\"`.")
  }
  if (!is.null(candidates)) candidates <- check_whole(candidates, "candidates", k + self)
  source <- source_on(source, backend)
  queries <- on_backend(queries_for(source, query), backend)

  search <- list(method = method, k = k, self = self, candidates = candidates, backend = backend)
  shards <- shards_of(source, queries, backend)
  found <- if (length(shards) > 1) {
    nearest_in_shards(source, queries, search, shards)
  } else {
    nearest(source, queries, search)
  }
  lapply(found, shaped_result, c(nrow(queries), k), list(rownames(queries), NULL))
}

#' @rdname nn_search
#' @export
nn_within <- function(x, query = NULL, radius, ..., backend = getOption("gust.backend", "auto")) {
  if (missing(x)) refuse_absent("x")
  if (missing(radius)) refuse_absent("radius")
  backend <- check_backend(backend)
  radius <- check_number(radius, "radius", "one number that is not negative", radius >= 0)
  source <- source_on(neighbour_source(x, ...), backend)
  queries <- on_backend(queries_for(source, query), backend)

  search <- list(method = "exact", k = 0, self = is.null(query), radius = radius, backend = backend)
  shards <- shards_of(source, queries, backend)
  found <- if (length(shards) > 1) {
    within_in_shards(source, queries, search, shards)
  } else {
    within_radius(source, queries, search)
  }
  if (is.null(rownames(queries))) found else lapply(found, stats::setNames, rownames(queries))
}

check_k <- function(k, source, self) {
  check_count(k, "k", nrow(source$points) - self, if (self) "other points" else "points")
}

source_on <- function(source, backend) {
  if (is_device_array(source$points)) source$points <- on_backend(source$points, backend)
  source
}

# The results have no attributes.
nearest <- function(source, queries, search) {
  like <- if (is_device_array(source$points)) source$points else queries
  if (search$method == "one_shot") {
    if (!is_nn_index(source)) source <- build_index(source, search$backend)
    search$candidates <- candidates_for(source, search)
  }
  run_search(source, queries, search, list(like, queries), function(source, request) {
    cpp_nn_search(source, queries, like, request)
  })
}

within_radius <- function(source, queries, search) {
  run_search(source, queries, search, list(source$points, queries), function(source, request) {
    cpp_nn_within(source, queries, search$radius, request)
  })
}

run_search <- function(source, queries, search, inputs, run) {
  if (!is_nn_index(source) && is.null(source$cells)) {
    source$cells <- cells_for_one_call(source, nrow(queries))
    if (source$cells < 8) search$method <- "brute"
  }
  with_progress("Searching", function(report) {
    run(source, c(
      placed_request(inputs, search$backend, report), search[c("method", "k", "self")],
      candidates = search$candidates %||% 0
    ))
  })
}

# Building takes time in proportion to the cells, and pruning, where it works, leaves a search of
# queries / cells. Where it does not, each cell has cost about eight queries by brute force.
cells_for_one_call <- function(source, queries) {
  max(min(usual_cells(source), floor(2 * sqrt(queries)), queries %/% 32), 1)
}

candidates_for <- function(index, search) {
  points <- nrow(index$points)
  cells <- length(index$sizes)
  usual <- 4 * max(ceiling(points / cells), search$k)
  candidates <- min(search$candidates %||% usual, points)
  bytes <- cells * candidates * (4 * ncol(index$points) + 8)
  cpp_nn_check_memory(bytes, "The lists of `candidates` would take")
  candidates
}
