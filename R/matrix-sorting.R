# Sorting device arrays.

#' @export
sort.device_array <- function(x, decreasing = FALSE, na.last = NA, ...) {
  if (is_classed(x) || isTRUE(list(...)[["index.return"]])) {
    return(via_host(sort, x, decreasing = decreasing, na.last = na.last, ...))
  }
  positions <- order_keys(list(x), na.last, check_flag(decreasing, "decreasing"))
  read_elements(x, list_of(length(x), positions))
}

#' @rdname device-summaries
#' @export
order <- function(..., na.last = TRUE, decreasing = FALSE, method = c("auto", "shell", "radix")) {
  if (!has_device_array(...)) {
    return(base::order(..., na.last = na.last, decreasing = decreasing, method = method))
  }
  finish(order_keys(list(...), na.last, decreasing), NULL)
}

order_keys <- function(keys, na.last, decreasing) {
  if (!is.logical(na.last) || length(na.last) != 1) refuse("na.last", "TRUE, FALSE or NA", na.last)
  if (!is.logical(decreasing) || anyNA(decreasing) || !length(decreasing) %in% c(1, length(keys))) {
    refuse("decreasing", "TRUE or FALSE, once or for each vector", decreasing)
  }
  like <- first_on_device(keys)
  count <- length(like)
  keys <- lapply(keys, function(key) {
    if (is.list(key) || is.null(key)) refuse("...", "vectors", key)
    # An ordinary key is sorted by its ranks, which any device holds exactly.
    if (!is_device_array(key) && !inherits(key, "integer64")) key <- match(key, sort(unique(key)))
    key <- beside_only(key, like)
    if (length(key) != count) {
      abort("The vectors to sort by must have one length, not ", count, " and ", length(key), ".")
    }
    key
  })
  decreasing <- rep_len(decreasing, length(keys))

  # Ties keep their order, so sorting by the last key first leaves the first in charge.
  positions <- NULL
  for (k in rev(seq_along(keys))) {
    key <- keys[[k]]
    if (!is.null(positions)) key <- take(key, list_of(count, positions))
    moves <- cpp_order(key, decreasing[[k]], !isFALSE(na.last))
    positions <- if (is.null(positions)) moves else take(positions, list_of(count, moves))
  }
  if (is.na(na.last)) without_missing(positions, keys) else positions
}

without_missing <- function(positions, keys) {
  for (key in Filter(anyNA, keys)) {
    missing <- operate("is.na", key, mode = "logical")
    known <- operate("!", take(missing, list_of(length(key), positions)), mode = "logical")
    positions <- take(positions, list_of(length(positions), cpp_which(known, FALSE)))
  }
  positions
}
