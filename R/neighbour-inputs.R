# What neighbour functions are given. A source is an index, or the part of one that needs no
# building: `points`, `metric`, `weights`, and `cells` if the user chose their number.

neighbour_source <- function(x, ...) {
  if (!is_nn_index(x)) {
    return(point_source(x, ...))
  }
  fixed <- intersect(...names(), c("metric", "weights", "representatives"))
  if (length(fixed) > 0) {
    abort("`", fixed[[1]], "` cannot be given with an index, which has its own. See nn_index().")
  }
  if (...length() > 0) point_source(x, ...)
  check_nn_index(x)
}

point_source <- function(x, ..., metric = "euclidean", weights = NULL, representatives = NULL) {
  if (...length() > 0) refuse_dots(...)
  if (is_nn_index(x)) abort("`x` must be points, not an index. Its points are `x$points`.")
  source <- measured_points(training_points(x), metric, weights)
  if (!is.null(representatives)) {
    source$cells <- check_count(representatives, "representatives", nrow(source$points), "points")
  }
  source
}

measured_points <- function(points, metric, weights) {
  metric <- check_choice(metric, c("euclidean", "manhattan", "cosine"), "metric")
  # Beyond this, the bound on a score's rounding error does not hold.
  if (ncol(points) > 1e6) {
    abort("`x` must have at most 1,000,000 columns, not ", with_commas(ncol(points)), ".")
  }
  if (metric == "cosine") {
    if (!is.null(weights)) abort("`weights` cannot be combined with `metric = \"cosine\"`.")
    check_no_zero_points(points)
  }
  list(points = points, metric = metric, weights = check_column_weights(weights, points))
}

check_no_zero_points <- function(points) {
  backend <- if (is_device_array(points)) "auto" else "cpu"
  zero <- match(FALSE, to_host(reduce_any(points, 2, backend = backend)))
  if (!is.na(zero)) {
    abort("`x` must not hold a zero vector, which has no cosine, but row ", zero, " is one.")
  }
}

check_column_weights <- function(weights, points) {
  if (is.null(weights)) {
    return(NULL)
  }
  weights <- to_host(weights)
  if (!is.numeric(weights) || length(weights) != ncol(points)) {
    refuse("weights", paste0("one number for each column of `x` (", ncol(points), ")"), weights)
  }
  if (!all(is.finite(weights) & weights >= 0) || all(weights == 0)) {
    refuse("weights", "finite, not negative and not all zero", weights)
  }
  places <- places_of_columns(names(weights), colnames(points), "weights")
  as_numbers(weights)[places %||% TRUE]
}

# A whole number from 1 to `most`, which is the number of `what`.
check_count <- function(value, name, most, what) {
  count <- check_whole(value, name, 1)
  if (count > most) {
    refuse(name, paste0("at most the number of ", what, " (", with_commas(most), ")"), value)
  }
  count
}

queries_for <- function(source, query, name = "query") {
  points <- source$points
  if (is.null(query)) {
    return(points)
  }
  query <- matching_points(query, name, ncol(points), colnames(points))
  if (!is_device_array(query)) {
    query
  } else if (is_device_array(points)) {
    precision <- if (points@precision == "single") "single" else query@precision
    to_device(query, cpp_home(points), precision)
  } else if (identical(source[["precision"]], "single")) {
    to_device(query, "auto", "single")
  } else {
    query
  }
}

# The fields that say where a call on these inputs runs.
placed_request <- function(inputs, backend, report) {
  list(backend = backend, device_arrays = Filter(is_device_array, inputs), report = report)
}

# A matrix of results, which lives where `values` does unless it is a single value.
shaped_result <- function(values, extents, labels) {
  if (length(values) == 1) values <- to_host(values)
  shape <- list(dim = as.integer(extents))
  if (any(lengths(labels) > 0)) shape$dimnames <- labels
  if (!is_device_array(values)) {
    return(cpp_set_attributes(values, shape))
  }
  attr(values, "attributes") <- shape
  values
}
