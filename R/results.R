# Giving results their names, times and class.

# Statistics whose results are in the units of the input.
located <- c(
  "min", "max", "mean", "quantile", "ewma", "weighted_mean", "sum",
  "weighted_sum"
)

# The attributes that say what the values are, such as dates.
value_attributes <- function(attributes, statistic) {
  if (!statistic %in% located) {
    return(NULL)
  }
  class <- attributes[["class"]]
  if ("Date" %in% class) {
    # IDate promises integers.
    list(class = if (statistic %in% c("min", "max")) class else "Date")
  } else if (any(c("POSIXct", "difftime") %in% class)) {
    attributes[intersect(names(attributes), c("class", "tzone", "units"))]
  }
}

# The attributes that place rows in time.
time_attributes <- function(attributes, statistic) {
  class <- attributes[["class"]]
  if ("zoo" %in% class) {
    keeps_kind <- statistic %in% located && !has_class(attributes, "integer64")
    others <- c("names", "dim", "dimnames", if (!keeps_kind) "oclass")
    attributes[setdiff(names(attributes), others)]
  } else if ("ts" %in% class) {
    attributes[c("tsp", "class")]
  }
}

# The attributes of a result with a value for each of the input's.
same_shape_attributes <- function(attributes, statistic) {
  shape <- attributes[names(attributes) %in% c("names", "dim", "dimnames")]
  if (is.null(attributes[["class"]])) {
    return(shape)
  }
  c(
    shape,
    time_attributes(attributes, statistic) %||%
      value_attributes(attributes, statistic)
  )
}

# The rows that remain, as cpp_move() describes them.
row_numbers <- function(kept) {
  if (length(kept$listed) > 0) {
    return(kept$listed)
  }
  seq.int(kept$first, by = kept$every, length.out = kept$count)
}

thin_attributes <- function(attributes, kept, along) {
  delayedAssign("rows", row_numbers(kept))
  if (!is.null(attributes[["names"]])) {
    attributes[["names"]] <- attributes[["names"]][rows]
  }
  if (!is.null(attributes[["dim"]])) {
    attributes[["dim"]][[along]] <- as.integer(kept$count)
  }
  if (!is.null(attributes[["dimnames"]][[along]])) {
    attributes[["dimnames"]][along] <-
      list(attributes[["dimnames"]][[along]][rows])
  }
  if (along != 1) {
    return(attributes)
  }
  if (!is.null(attributes[["index"]])) {
    attributes[["index"]] <- thin_index(attributes[["index"]], rows)
  }
  if (!is.null(attributes[["tsp"]])) {
    attributes[["tsp"]] <- thin_tsp(attributes[["tsp"]], kept)
    # A ts cannot be empty.
    if (kept$count == 0) attributes[["class"]] <- NULL
  }
  attributes
}

# xts keeps its time zone in attributes that `[` would drop.
thin_index <- function(index, rows) {
  thinned <- index[rows]
  if (!is.object(thinned)) mostattributes(thinned) <- attributes(index)
  thinned
}

thin_tsp <- function(tsp, kept) {
  if (kept$count == 0) {
    return(NULL)
  }
  if (length(kept$listed) > 0) {
    kept$first <- kept$listed[[1]]
    kept$every <- unique(diff(kept$listed))
    if (kept$count == 1) kept$every <- 1
    if (length(kept$every) > 1) {
      abort(
        "`x` is a ts, but the rows that `step` or `edges` leave are not ",
        "evenly spaced. Convert it with zoo::as.zoo()."
      )
    }
  }
  offsets <- kept$first - 1 + c(0, kept$every * (kept$count - 1))
  c(tsp[[1]] + offsets / tsp[[3]], tsp[[3]] / kept$every)
}

# The attributes of a reduction. `groups` names what dimension `along` becomes.
reduced_attributes <- function(attributes, extents, along, groups, statistic) {
  dimnames <- attributes[["dimnames"]] %||% vector("list", length(extents))
  if (is.null(groups)) {
    extents <- extents[-along]
    dimnames <- dimnames[-along]
  } else {
    extents[[along]] <- length(groups)
    dimnames[along] <- list(groups)
  }

  times <- if (!1 %in% along) time_attributes(attributes, statistic)
  if (length(extents) == 1 && "xts" %in% times[["class"]]) {
    extents <- c(extents, 1)
    dimnames <- NULL
  }
  if (length(extents) == 1 && !is.null(times[["tsp"]])) times[["class"]] <- "ts"
  shape <- if (length(extents) > 1) {
    named <- any(lengths(dimnames) > 0)
    list(dim = as.integer(extents), dimnames = if (named) dimnames)
  } else if (length(extents) == 1) {
    list(names = dimnames[[1]])
  }
  c(shape[lengths(shape) > 0], times %||% value_attributes(attributes, statistic))
}

# `values` must be new, as they are changed in place.
deliver <- function(values, attributes) {
  if (!isS4(values)) {
    return(cpp_set_attributes(values, attributes))
  }
  attr(values, "attributes") <- as.list(attributes)
  if (length(values@payload) <= 8 && length(values) == 1) to_host(values) else values
}
