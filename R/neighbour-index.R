#' Build an index for neighbour search
#'
#' `nn_index()` builds a Random Ball Cover: it picks some of the points as representatives and puts
#' each point into the cell of its nearest one. [nn_search()] and [nn_within()] then pass over the
#' cells that are too far from a query. Build an index if you will search the same points more than
#' once.
#'
#' An index is a plain list that holds its points, so it can be saved with [saveRDS()] or sent to a
#' worker, and searched on any back end. Its first search on a back end leaves a working copy there,
#' of about one and a half times the size of the points, until R collects the index. An index that
#' has been edited is refused.
#'
#' The representatives depend only on the number of points. R's random numbers are not used.
#'
#' @param x The points, one per row: a numeric matrix, a data frame of numeric columns, or a
#'   [device array][to_device()]. A vector is one column. They must be finite, with fewer than 2^31
#'   rows and at most a million columns.
#' @param metric `"euclidean"`, `"manhattan"`, or `"cosine"` for one minus the cosine of the angle.
#'   Under `"cosine"` no point may be zero.
#' @param weights One number for each column, not negative, that multiplies its squared
#'   (`"euclidean"`) or absolute (`"manhattan"`) difference. If both they and the columns have
#'   names, they are matched by name. Not with `"cosine"`.
#' @param representatives How many cells to make. The default is the square root of the number of
#'   points, or fewer for a single search with few queries. It changes the speed of an exact search,
#'   never its result.
#' @param backend Where to compute: `"auto"`, `"cuda"`, `"opencl"` or `"cpu"`. See
#'   [gust_backends()].
#' @param object An index.
#' @param ... Ignored.
#' @return `nn_index()` returns a list of class `nn_index`. `summary()` returns a list of `points`,
#'   `columns`, `metric`, `weighted`, `precision`, `cells`, `empty_cells`, `cell_sizes` (quantiles)
#'   and `imbalance`: how many times larger than the mean cell a point's own cell is on average.
#' @references Cayton, L. (2012). Accelerating nearest neighbor search on manycore systems. *IEEE
#'   International Parallel and Distributed Processing Symposium*.
#' @seealso [nn_search()], [pairwise_distance()]
#' @examples
#' index <- nn_index(quakes[c("long", "lat")])
#' index
#' summary(index)
#' nn_search(index, c(lat = -20, long = 181), k = 3)
#'
#' # Four columns of position and four of colour, traded off by one number
#' pixels <- matrix(runif(8000), ncol = 8)
#' a <- 0.25
#' nn_index(pixels, weights = rep(c(1 / (1 + a), a), each = 4))
#' @export
nn_index <- function(x, metric = c("euclidean", "manhattan", "cosine"), weights = NULL,
                     representatives = NULL, backend = getOption("gust.backend", "auto")) {
  if (missing(x)) refuse_absent("x")
  source <- point_source(x, metric = metric, weights = weights, representatives = representatives)
  build_index(source, check_backend(backend))
}

nn_index_version <- 1L

build_index <- function(source, backend) {
  points <- on_backend(source$points, backend)
  # src/r/neighbour_index.cpp fills in the rest.
  index <- structure(class = "nn_index", list(
    version = nn_index_version, points = as_points(to_host(points), "x"), metric = source$metric,
    weights = source$weights, precision = NULL, representatives = NULL, sizes = NULL, order = NULL,
    checksum = NULL, resident = NULL
  ))
  cells <- source$cells %||% usual_cells(source)
  with_progress("Building the index", function(report) {
    cpp_nn_index(index, points, cells, placed_request(list(points), backend, report))
  })
}

usual_cells <- function(source) {
  ceiling(sqrt(nrow(source$points)))
}

is_nn_index <- function(x) {
  inherits(x, "nn_index")
}

check_nn_index <- function(index) {
  version <- if (is.list(index)) index[["version"]]
  if (!is.numeric(version) || length(version) != 1 || !isTRUE(version >= 1)) {
    abort("This index is damaged: its field `version` is not valid. Build it again.")
  }
  if (version > nn_index_version) {
    abort("This index has format ", version, ", from a later release. Update gust to use it.")
  }
  cpp_nn_check_index(index)
  index
}

#' @rdname nn_index
#' @export
summary.nn_index <- function(object, ...) {
  sizes <- as.double(check_nn_index(object)$sizes)
  structure(class = "summary.nn_index", list(
    points = nrow(object$points),
    columns = ncol(object$points),
    metric = object$metric,
    weighted = !is.null(object$weights),
    precision = object$precision,
    cells = length(sizes),
    empty_cells = sum(sizes == 0),
    cell_sizes = stats::quantile(sizes, type = 1),
    imbalance = mean(sizes^2) / mean(sizes)^2
  ))
}

#' @export
print.nn_index <- function(x, ...) {
  about <- summary(x)
  sizes <- with_commas(about$cell_sizes)
  cat(
    index_headline(about), "\n", counted(about$cells, "cell"), " of ", sizes[[1]], " to ",
    sizes[[5]], " points, median ", sizes[[3]], "\n",
    sep = ""
  )
  invisible(x)
}

#' @export
print.summary.nn_index <- function(x, ...) {
  cat(index_headline(x), "\n", sep = "")
  cat(paste0(counted(x$cells, "cell"), ","), with_commas(x$empty_cells), "empty. Their sizes:\n")
  print(x$cell_sizes)
  cat("Imbalance: ", format(x$imbalance, digits = 3), " (1 if all cells are equal)\n", sep = "")
  invisible(x)
}

index_headline <- function(about) {
  paste0(
    "<nn_index: ", counted(about$points, "point"), " of ", counted(about$columns, "column"), ", ",
    if (about$weighted) "weighted ", about$metric,
    if (about$precision == "single") ", single precision", ">"
  )
}

with_commas <- function(numbers) {
  format(numbers, big.mark = ",", scientific = FALSE, trim = TRUE)
}

counted <- function(number, noun) {
  paste0(with_commas(number), " ", noun, if (number != 1) "s")
}
