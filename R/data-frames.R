# Data frames, tibbles and data.tables, which work column by column.

# Whether an argument names columns of `x` instead of giving a value per row.
names_columns <- function(value, x) {
  is.character(value) && (length(value) != nrow(x) || all(value %in% names(x)))
}

find_columns <- function(names, x, argument) {
  found <- match(names, names(x))
  if (anyNA(found)) {
    abort(
      "`", argument, "` must name columns of `x` or have a value for each of ",
      "its ", nrow(x), " rows, but there is no column ",
      quoted(names[is.na(found)][[1]]), "."
    )
  }
  found
}

# Replaces column names in `by`, `index` and `partner` by the columns, and
# notes in `computed` which are left to work on.
take_key_columns <- function(request, x) {
  if (is.null(request$by) && inherits(x, "grouped_df")) {
    request$by <- grouping_names(x)
  }
  taken <- integer()
  for (argument in c("by", "index", "partner")) {
    if (!names_columns(request[[argument]], x)) next
    name <- if (argument == "partner") request$partner_name else argument
    found <- find_columns(request[[argument]], x, name)
    if (argument != "by" && length(found) != 1) {
      refuse(name, "one column", request[[argument]])
    }
    columns <- .subset(x, found)
    request[[argument]] <- if (argument == "by") columns else columns[[1]]
    taken <- c(taken, found)
  }
  taken <- c(taken, match(grouping_names(x), names(x)))
  request$computed <- setdiff(seq_along(x), taken)
  request
}

grouping_names <- function(x) {
  if (inherits(x, "grouped_df")) setdiff(names(attr(x, "groups")), ".rows")
}

is_across_columns <- function(along) {
  !is.null(along) && check_along(along, list(dim = 1:2)) == 2
}

column_names <- function(x) names(x) %||% character(length(x))

# The columns side by side, for work across them. Dates, times and durations
# must be all of one kind, which the matrix keeps.
matrix_of <- function(x, argument = "x") {
  kind <- if (length(x) > 0) value_attributes(attributes(.subset2(x, 1)), "mean")
  columns <- Map(function(column, name) {
    label <- column_label(name, argument)
    own <- value_attributes(check_values(column, label), "mean")
    if (length(column) != nrow(x)) abort(label, " must be a vector, not a matrix.")
    if (!identical(utils::tail(own$class, 1), utils::tail(kind$class, 1))) {
      abort(label, " must hold the same kind of value as the first, to be combined with it.")
    }
    if (!is.null(kind$units)) {
      as.double(column, units = kind$units)
    } else if (inherits(column, "integer64")) {
      as_numbers(column)
    } else {
      column
    }
  }, x, column_names(x))
  dimnames <- list(if (.row_names_info(x) > 0) row.names(x), names(x))
  values <- unlist(columns, use.names = FALSE) %||% double()
  `attributes<-`(values, c(list(dim = dim(x), dimnames = dimnames), kind))
}

columns_of <- function(values) {
  values <- to_host(values)
  columns <- lapply(seq_len(ncol(values)), function(j) unname(values[, j]))
  stats::setNames(columns, colnames(values))
}

# Applies `compute` to the matrix of the columns of `x`.
across_columns <- function(x, compute) {
  frame_like(x, columns_of(compute(matrix_of(x))), .row_names_info(x, 0L))
}

take_rows <- function(column, rows) {
  if (length(dim(column)) == 2) column[rows, , drop = FALSE] else column[rows]
}

# `x` with the columns `computed` replaced. `rows` remain, or all if NULL.
replace_columns <- function(x, computed, results, rows = NULL) {
  columns <- .subset(x, seq_along(x))
  others <- setdiff(seq_along(x), computed)
  row_names <- .row_names_info(x, 0L)
  if (!is.null(rows)) {
    columns[others] <- lapply(columns[others], take_rows, rows)
    row_names <- if (inherits(x, c("tbl_df", "data.table"))) {
      .set_row_names(length(rows))
    } else {
      attr(x, "row.names")[rows]
    }
  } else if (inherits(x, "data.table")) {
    # Otherwise `:=` on the result would change the input.
    columns[others] <- lapply(columns[others], data.table::copy)
  }
  columns[computed] <- lapply(results, to_host)
  result <- frame_like(x, columns, row_names)
  if (inherits(x, "grouped_df")) {
    result <- dplyr::grouped_df(result, grouping_names(x))
  }
  result
}

# Subclasses keep invariants that new values may break, so only these are kept.
frame_like <- function(x, columns, row_names) {
  classes <- c("data.table", "tbl_df", "tbl", "data.frame")
  result <- structure(
    columns,
    names = if (length(columns) > 0) names(columns) else character(),
    row.names = row_names,
    class = intersect(class(x), classes)
  )
  if (inherits(x, "data.table")) data.table::setalloccol(result) else result
}
