# The argument `by`, as the `order` and `starts` of cpp_group().

# A list of plain vectors with an entry for each row.
check_keys <- function(by, rows) {
  keys <- if (is.list(by) && !inherits(by, "POSIXlt")) as.list(by) else list(by)
  if (length(keys) == 0) {
    abort("`by` must hold at least one vector, not an empty list.")
  }
  if (rows > .Machine$integer.max) {
    abort("`by` can group fewer than 2^31 rows, not ", rows, ".")
  }
  lapply(keys, function(key) {
    key <- to_host(key)
    if (inherits(key, "integer64")) loadNamespace("bit64")
    if (inherits(key, "POSIXlt")) key <- as.POSIXct(key)
    if (!typeof(key) %in% c("logical", "integer", "double", "character")) {
      refuse("by", "a vector, a factor or a list of them", key)
    }
    if (length(key) != rows || length(unclass(key)) != rows) {
      abort(
        "`by` must have an entry for each of the ", rows, " rows, not ",
        length(unclass(key)), "."
      )
    }
    if (is.character(key)) enc2utf8(key) else key
  })
}

find_groups <- function(by, rows, x = NULL) {
  if (!is.null(by)) cpp_group(check_keys(by, rows), x)
}

# Also gives each group its place in the order of factor(), with NA last, and
# lists the groups' `keys` and `names` in that order.
find_ordered_groups <- function(by, rows, x = NULL) {
  if (is.null(by)) {
    return(NULL)
  }
  keys <- check_keys(by, rows)
  groups <- cpp_group(keys, x)
  levels <- lapply(keys, function(key) sorted_levels(key[first_rows(groups)]))
  if (any(vapply(levels, attr, TRUE, "merges"))) {
    groups <- cpp_group(lapply(keys, factor), x)
    levels <- lapply(keys, function(key) sorted_levels(key[first_rows(groups)]))
  }

  ranking <- do.call(order, unname(levels))
  if (is.unsorted(ranking)) groups$places <- order(ranking) - 1L
  first <- first_rows(groups)[ranking]
  groups$keys <- lapply(keys, function(key) unname(key[first]))
  names <- lapply(levels, function(level) as.character(level[ranking]))
  groups$names <- Reduce(function(a, b) paste(a, b, sep = "."), names)
  groups
}

first_rows <- function(groups) {
  starts <- groups$starts[-length(groups$starts)]
  1L + if (is.null(groups$order)) starts else groups$order[starts + 1L]
}

# Something that sorts and prints as factor(key) does. That is slow, so it is
# avoided where it changes nothing. It `merges` numbers that print alike.
sorted_levels <- function(key) {
  plain <- is.factor(key) || inherits(key, "integer64") ||
    (!is.object(key) && (is.integer(key) || is.logical(key)))
  if (inherits(key, "integer64")) {
    key <- factor(as.character(key), as.character(sort(unique(key))))
  }
  if (is.factor(key) && anyNA(levels(key))) key <- factor(key)
  if (is.character(key) && !all(validUTF8(key) & Encoding(key) != "bytes")) {
    abort("`by` holds text that is not valid in its encoding. Convert it with iconv().")
  }
  levels <- if (plain) key else factor(key)
  merges <- !plain && length(unique(levels)) < length(unique(key))
  structure(unname(levels), merges = merges)
}
