# Subscripts as src/entry_matrix.cpp reads them: `count` positions along an `extent`, either from
# `first` by `step` or `listed`. A list is an ordinary vector or a device array, and may hold NA.

run_of <- function(extent, count = extent, first = 1, step = 1) {
  list(extent = extent, count = count, first = first, step = step)
}

list_of <- function(extent, listed, distinct = FALSE) {
  list(extent = extent, count = length(listed), listed = listed, distinct = distinct)
}

positions_of <- function(picks) {
  if (!is.null(picks$listed)) {
    return(to_host(picks$listed))
  }
  seq.int(picks$first, by = picks$step, length.out = picks$count)
}

# The subscripts of a call, with NULL for each that was left empty.
subscripts_in <- function(...) {
  subscripts <- vector("list", ...length())
  for (k in seq_along(subscripts)) {
    is_empty <- switch(min(k, 3),
      missing(..1),
      missing(..2),
      eval(call("missing", as.name(paste0("..", k))))
    )
    if (!is_empty) subscripts[[k]] <- ...elt(k) %||% integer()
  }
  subscripts
}

# What a subscript of `x` picks. Only a vector's may reach past the extent.
pick_positions <- function(i, extent, names, x, bounded) {
  if (is.null(i)) {
    return(run_of(extent))
  }
  run <- cpp_run_in(i, extent)
  if (!is.null(run)) {
    return(run)
  }
  if (is.character(i)) {
    found <- match(i, names, incomparables = c("", NA))
    if (bounded && anyNA(found)) {
      abort("Subscript out of range: there is no ", quoted(i[is.na(found)][[1]]), ".")
    }
    return(list_of(extent, found))
  }
  if (is.object(i) && !isS4(i)) i <- if (inherits(i, "integer64")) as.double(i) else c(unclass(i))
  check_operand(i, "A subscript")
  if (mode_of(i) == "logical") {
    pick_true(i, extent, bounded)
  } else if (isS4(i) && is_within(i, extent)) {
    list_of(extent, i)
  } else {
    pick_numbers(if (isS4(i)) as.double(i) else i, extent, x, bounded)
  }
}

refuse_beyond <- function(position, extent) {
  shown <- format(c(position, extent), scientific = FALSE, trim = TRUE)
  abort("Subscript out of range: ", shown[[1]], " is beyond the ", shown[[2]], " there are.")
}

pick_true <- function(mask, extent, bounded) {
  count <- length(mask)
  if (bounded && count > extent) refuse_beyond(count, extent)
  if (count > 0 && count < extent) {
    mask <- if (isS4(mask)) operate("copy", mask, 0, "logical", extent) else rep_len(mask, extent)
  }
  c(list_of(extent, cpp_which(mask, TRUE), distinct = TRUE), reach = count)
}

is_within <- function(i, extent) {
  extent <= .Machine$integer.max &&
    isTRUE(reduce_whole("min", i, TRUE) >= 1 && reduce_whole("max", i, TRUE) <= extent)
}

pick_numbers <- function(i, extent, x, bounded) {
  if (is.double(i)) i <- replace(trunc(i), is.infinite(i), NA)
  least <- min(i, 1, na.rm = TRUE)
  most <- max(i, 0, na.rm = TRUE)
  if (least < 0) {
    if (most > 0 || anyNA(i)) {
      abort("Negative subscripts cannot be mixed with positive or missing ones.")
    }
    return(pick_others(i, extent, x))
  }
  if (most > extent && bounded) refuse_beyond(most, extent)
  if (least == 0) i <- i[i != 0]
  if (most > max(extent, .Machine$integer.max)) i[i > extent] <- NA
  c(list_of(extent, i), reach = most)
}

# All but the negatives of `i`.
pick_others <- function(i, extent, x) {
  gap <- cpp_run_in(-i, extent)
  if (!is.null(gap) && gap$step == 1 && gap$first %in% c(1, extent - gap$count + 1)) {
    return(run_of(extent, extent - gap$count, if (gap$first == 1) gap$count + 1 else 1))
  }
  if (extent < 1e5 || extent > 2e9) {
    return(list_of(extent, seq_len(extent)[i], distinct = TRUE))
  }
  kept <- cpp_assemble(x, "logical", extent, list(
    list(values = TRUE, rows = run_of(extent)),
    list(values = FALSE, rows = list_of(extent, -i[-i <= extent]))
  ))
  list_of(extent, cpp_which(kept, FALSE), distinct = TRUE)
}

# The positions in storage order that a matrix with a column for each dimension stands for.
positions_from_matrix <- function(i, extents, dimnames) {
  position <- rep(1, nrow(i))
  for (k in seq_along(extents)) {
    along <- i[, k]
    if (is.character(along)) {
      along <- positions_of(pick_positions(along, extents[[k]], dimnames[[k]], NULL, TRUE))
    }
    along <- trunc(along)
    if (any(along < 0, na.rm = TRUE)) abort("A matrix of subscripts cannot have negative values.")
    most <- max(along, 0, na.rm = TRUE)
    if (most > extents[[k]]) refuse_beyond(most, extents[[k]])
    stride <- prod(extents[seq_len(k - 1)])
    position <- ifelse(position == 0, 0, (along != 0) * (position + (along - 1) * stride))
  }
  as.double(position)
}

pick_elements <- function(i, x) {
  extents <- dim(x)
  if (length(dim(i)) == 2 && ncol(i) == length(extents) && !identical(mode_of(i), "logical")) {
    i <- to_host(i)
    if (!is.character(i)) check_operand(i, "A subscript")
    i <- positions_from_matrix(i, extents, dimnames(x))
  }
  pick_positions(i, length(x), names_in(x@attributes), x, bounded = FALSE)
}

pick_along_each <- function(subscripts, x) {
  extents <- x@attributes[["dim"]]
  if (length(subscripts) != length(extents)) {
    abort(
      "An array that is ", describe_shape(x), " takes one subscript",
      if (length(extents) > 1) paste(" or", length(extents)), ", not ", length(subscripts), "."
    )
  }
  dimnames <- x@attributes[["dimnames"]]
  for (k in seq_along(extents)) {
    subscripts[[k]] <- pick_positions(subscripts[[k]], extents[[k]], dimnames[[k]], x, TRUE)
  }
  subscripts
}

# Any array is seen as a matrix, whose columns are all its dimensions after the first.
as_part <- function(picks) {
  columns <- NULL
  for (outer in picks[-1]) columns <- if (is.null(columns)) outer else merge_picks(columns, outer)
  list(rows = picks[[1]], columns = columns)
}

merge_picks <- function(inner, outer) {
  extent <- as.double(inner$extent) * outer$extent
  is_block <- function(picks) is.null(picks$listed) && picks$step == 1
  if (is_block(inner) && is_block(outer) && (inner$count == inner$extent || outer$count == 1)) {
    first <- inner$first + (outer$first - 1) * inner$extent
    return(run_of(extent, as.double(inner$count) * outer$count, first))
  }
  starts <- (positions_of(outer) - 1) * inner$extent
  list_of(extent, positions_of(inner) + rep(starts, each = inner$count))
}

# Where a position is assigned to twice, the last value wins. GPU threads write in no order, so the
# earlier ones are made NA, which is skipped.
without_repeats <- function(picks) {
  listed <- picks$listed
  if (is.null(listed) || picks$distinct || picks$count < 2) {
    return(picks)
  }
  if (isS4(listed)) {
    listed <- operate("copy", listed, mode = "integer")
    order <- cpp_order(listed, FALSE, TRUE)
    sorted <- take(listed, list_of(picks$count, order))
    following <- take(sorted, run_of(picks$count, first = 2))
    repeated <- cpp_which(operate("==", sorted, following, "logical"), FALSE)
    earlier <- take(order, list_of(picks$count, repeated))
    picks$listed <- cpp_assemble(listed, "integer", picks$count, list(
      list(values = listed, rows = run_of(picks$count)),
      list(values = NA, rows = list_of(picks$count, earlier))
    ))
  } else if (is.unsorted(listed, strictly = TRUE)) {
    picks$listed[duplicated(listed, fromLast = TRUE)] <- NA
  }
  picks
}

take <- function(x, picks) cpp_gather(x, list(rows = picks))
