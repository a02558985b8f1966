# Points, one per row. They come back as a matrix of doubles with no attributes but `dim` and
# `dimnames`, or as a device array with two dimensions if they were given as one. `name` is the
# argument's, for messages.

# The points that a model or an index is made from. A vector is a column.
training_points <- function(x, name = "x") {
  points <- as_points(x, name)
  if (nrow(points) == 0 || ncol(points) == 0) {
    abort(
      "`", name, "` must have at least one row and one column, not ",
      nrow(points), " x ", ncol(points), "."
    )
  }
  check_finite_points(points, name)
}

# Points to ask about, with the `count` columns of the training points, whose names are `columns`
# or NULL. A vector is one point, or many if there is one column. They may hold missing values.
matching_points <- function(x, name, count, columns = NULL) {
  if (is.data.frame(x)) {
    # Columns that are not used need not be numeric.
    places <- places_of_columns(names(x), columns, name)
    if (!is.null(places)) x <- frame_like(x, .subset(x, places), .row_names_info(x, 0L))
  }
  points <- as_points(x, name, vector_is_row = count != 1)
  places <- places_of_columns(colnames(points), columns, name)
  if (!is.null(places)) points <- beside(points[, places, drop = FALSE], points)
  if (ncol(points) != count) {
    abort(
      "`", name, "` must have ", count, if (length(dim(x)) < 2) " value" else " column",
      if (count != 1) "s", ", not ", ncol(points), "."
    )
  }
  points
}

as_points <- function(x, name, vector_is_row = FALSE) {
  if (is.data.frame(x)) {
    columns <- Map(as_coordinate, x, column_label(column_names(x), name))
    x <- matrix_of(frame_like(x, columns, .row_names_info(x, 0L)), name)
  }
  x <- as_coordinate(x, paste0("`", name, "`"))
  attributes <- check_values(x, paste0("`", name, "`"))
  shape <- shape_of_points(attributes, length(x), name, vector_is_row)
  if (is_device_array(x)) {
    attr(x, "attributes") <- shape
  } else if (!is.double(x) || !identical(attributes, shape)) {
    x <- as_numbers(if (inherits(x, "integer64")) x else unclass(x))
    attributes(x) <- shape
  }
  x
}

# Dates count in days. Other times have no one unit that training points and queries would share.
as_coordinate <- function(values, label) {
  if (is.object(values) && has_class(attributes_of(values), c("POSIXt", "difftime"))) {
    abort(label, " holds times. Convert them to numbers in the unit you want, with as.numeric().")
  }
  if (inherits(values, "Date")) unclass(values) else values
}

shape_of_points <- function(attributes, length, name, vector_is_row) {
  extents <- attributes[["dim"]]
  labels <- attributes[["dimnames"]]
  if (length(extents) > 2) {
    abort(
      "`", name, "` must have a point in each row, not be an array of ",
      paste(extents, collapse = " x "), "."
    )
  }
  if (length(extents) < 2) {
    if (length > .Machine$integer.max) abort("`", name, "` must have fewer than 2^31 points.")
    sides <- if (vector_is_row) 2:1 else 1:2
    extents <- c(length, 1)[sides]
    labels <- list(attributes[["names"]] %||% labels[[1]], NULL)[sides]
  }
  extents <- as.integer(extents)
  if (all(lengths(labels) == 0)) list(dim = extents) else list(dim = extents, dimnames = labels)
}

# Where each of `wanted` is in `names`, or NULL if the columns are to be taken as they stand.
places_of_columns <- function(names, wanted, name) {
  if (identical(names, wanted) || !any(nzchar(names))) {
    return(NULL)
  }
  if (!tells_columns_apart(wanted)) {
    shared <- intersect(wanted[nzchar(wanted)], names)
    if (!identical(match(shared, names), match(shared, wanted))) {
      abort(
        "`", name, "` must have its columns in the order of the training points, as those do ",
        "not all have names of their own."
      )
    }
    return(NULL)
  }
  places <- match(wanted, names)
  if (anyNA(places)) {
    absent <- wanted[is.na(places)]
    abort(
      "`", name, "` must have the columns of the training points, but it lacks ",
      quoted(utils::head(absent, 5)), if (length(absent) > 5) " and others", "."
    )
  }
  repeated <- intersect(names[duplicated(names)], wanted)
  if (length(repeated) > 0) {
    abort("`", name, "` must have only one column named ", quoted(repeated[[1]]), ".")
  }
  places
}

tells_columns_apart <- function(names) {
  length(names) > 0 && !anyNA(names) && all(nzchar(names)) && !anyDuplicated(names)
}

check_finite_points <- function(points, name) {
  # One quick pass, with no copy, settles nearly every case.
  if (is.finite(reduce_sum(points, backend = if (is_device_array(points)) "auto" else "cpu"))) {
    return(points)
  }
  values <- to_host(points)
  first <- match(FALSE, is.finite(values))
  if (is.na(first)) {
    return(points)
  }
  place <- arrayInd(first, dim(values))
  column <- colnames(values)[place[[2]]]
  abort(
    "`", name, "` must hold only finite values, but row ", place[[1]], " of column ",
    if (isTRUE(nzchar(column))) paste0("`", column, "`") else place[[2]],
    " is ", format(values[[first]]), "."
  )
}
