#' Check an approximate neighbour search
#'
#' Compares `method = "one_shot"` of [nn_search()] with `"exact"` on a sample of the queries.
#'
#' @inheritParams nn_search
#' @param sample_size The most queries to try. They are evenly spaced, so R's random numbers are not
#'   used. Those that give `NA` are left out.
#' @return A list of two numbers, both 1 for a perfect search. `recall` is the share of the
#'   neighbours found that are no further than the true `k`-th, so that a tie is not a miss.
#'   `distance_ratio` is the mean of each distance found over the true one of the same rank.
#' @examples
#' index <- nn_index(matrix(rnorm(8e4), ncol = 8))
#' str(nn_quality(index, k = 5))
#' str(nn_quality(index, k = 5, candidates = 2000))
#' @export
nn_quality <- function(x, query = NULL, k = 1, ..., candidates = NULL, sample_size = 1000,
                       backend = getOption("gust.backend", "auto")) {
  if (missing(x)) refuse_absent("x")
  backend <- check_backend(backend)
  source <- neighbour_source(x, ...)
  self <- is.null(query)
  k <- check_k(k, source, self)
  if (!is.null(candidates)) candidates <- check_whole(candidates, "candidates", k + self)
  sample_size <- check_whole(sample_size, "sample_size", 1)
  queries <- queries_for(source, query)
  rows <- round(seq(1, nrow(queries), length.out = min(sample_size, nrow(queries))))
  sample <- beside(to_host(queries)[rows, , drop = FALSE], queries)

  index <- if (is_nn_index(source)) source else build_index(source, backend)
  distances <- function(...) {
    found <- lapply(nn_search(index, sample, k + self, ..., backend = backend), to_host)
    matrix(if (self) without_rows(found, rows)$dist else found$dist, ncol = k)
  }
  candidates <- candidates_for(index, list(k = k, candidates = candidates))
  found <- distances("one_shot", candidates = candidates)
  true <- distances("exact")
  list(
    recall = mean(found <= true[, k], na.rm = TRUE),
    distance_ratio = mean(ifelse(found == true, 1, found / true), na.rm = TRUE)
  )
}
