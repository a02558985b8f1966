#' Parts of device arrays
#'
#' Reading, assigning, binding and reshaping work on a
#' [device array][to_device()] where it lives, as they do in base R.
#'
#' * `[` and `[<-` take positive, negative, logical and character subscripts,
#'   and matrices of subscripts, for arrays of any rank.
#' * [cbind()], [rbind()] and [c()] take any mix of device arrays and ordinary
#'   values. For `c()`, the first must be a device array.
#' * `[[`, `[[<-`, [diag()], `diag<-`, [drop()], [which()], [rep()], `dim<-`,
#'   `dimnames<-`, `names<-`, [is.matrix()] and [is.array()] are there too.
#'
#' A subscript may itself be a device array, as in `x[x > 0]` and
#' `x[order(x)]`. It stays on the device if it is logical, or positive and in
#' range; the host reads it if it must look up names, or for any other kind.
#'
#' Assignment makes a new array and leaves every other variable alone, so it
#' costs one copy on the device however little it changes. Assign whole columns
#' or blocks, not one element at a time. A part with one value is an ordinary R
#' value. An array with a class is copied to the host, so that its own methods
#' apply.
#'
#' @return A device array.
#' @seealso [device-elementwise]
#' @examples
#' m <- to_device(matrix(1:20, 4, dimnames = list(letters[1:4], NULL)))
#' m[c("a", "c"), -1]
#' m[, 2:4] <- m[, 2:4] * 0.5
#' m[m > 17] <- NA
#' cbind(1, m)
#' diag(m)
#' @name device-parts
#' @eval method_aliases(c("diag", "diag<-", "drop", "which"))
#' @aliases diag diag<- drop which
#' @exportMethod diag "diag<-" drop which
#' @include matrix-elementwise.R
NULL

# Calls `[` or `[<-` on the host.
subscript_on_host <- function(fun, x, subscripts, ...) {
  subscripts <- lapply(subscripts, function(i) if (is.null(i)) substitute() else to_host(i))
  with_gust_errors(do.call(fun, c(list(to_host(x)), subscripts, list(...))))
}

#' @export
`[.device_array` <- function(x, ..., drop = TRUE) {
  subscripts <- subscripts_in(...)
  if (is_classed(x)) {
    part <- if (missing(drop)) {
      subscript_on_host(`[`, x, subscripts)
    } else {
      subscript_on_host(`[`, x, subscripts, drop = drop)
    }
    return(to_result(part, x))
  }
  drop <- missing(drop) || check_flag(drop, "drop")
  if (length(subscripts) > 1) {
    read_block(x, pick_along_each(subscripts, x), drop)
  } else if (length(subscripts) == 0 || is.null(subscripts[[1]])) {
    x
  } else {
    read_elements(x, pick_elements(subscripts[[1]], x), drop)
  }
}

read_elements <- function(x, picks, drop = TRUE) {
  names <- names_in(x@attributes)
  if (!is.null(names)) {
    positions <- positions_of(picks)
    names <- replace(names[positions], is.na(positions) | positions > picks$extent, NA)
  }
  attributes <- if (length(dim(x)) == 1 && (picks$count > 1 || !drop)) {
    shaped(picks$count, if (!is.null(names)) replace(dimnames(x), 1, list(names)))
  } else if (!is.null(names)) {
    list(names = names)
  }
  finish(take(x, picks), attributes)
}

read_block <- function(x, picks, drop) {
  dimnames <- x@attributes[["dimnames"]]
  counts <- numeric(length(picks))
  for (k in seq_along(picks)) {
    counts[[k]] <- picks[[k]]$count
    if (!is.null(dimnames[[k]])) {
      dimnames[k] <- list(if (counts[[k]] > 0) dimnames[[k]][positions_of(picks[[k]])])
    }
  }
  describe <- if (drop && any(counts == 1)) dropped else shaped
  finish(cpp_gather(x, as_part(picks)), describe(counts, dimnames))
}

#' @export
`[[.device_array` <- function(x, ...) {
  picks <- if (...length() == 1) {
    list(pick_positions(..1 %||% integer(), length(x), names_in(x@attributes), x, TRUE))
  } else {
    pick_along_each(subscripts_in(...), x)
  }
  if (any(vapply(picks, `[[`, 0, "count") != 1)) abort("`[[` must select exactly one element.")
  if (is_classed(x)) to_host(x)[[...]] else to_host(cpp_gather(x, as_part(picks)))
}

#' @export
`[<-.device_array` <- function(x, ..., value) {
  subscripts <- if (...length() > 0) subscripts_in(...) else list(NULL)
  value <- value %||% logical()
  is_single <- length(subscripts) == 1
  i <- subscripts[[1]]
  adds_names <- is_single && is.character(i) && !is.matrix(i) && !all(i %in% names(x))
  if (is_classed(x) || is_classed(value) || adds_names) {
    return(beside(subscript_on_host(`[<-`, x, subscripts, value = to_host(value)), x))
  }
  check_operand(value, "`value`")
  if (!is_single) {
    return(write_part(x, pick_along_each(subscripts, x), value))
  }
  is_mask <- is_device_array(i) && i@mode == "logical" && length(i) == length(x)
  if (is_mask && x@mode == "double" && !isS4(value) && length(value) == 1) {
    attr(i, "precision") <- x@precision
    return(with_attributes(operate("replace", x, i, constant = value), x@attributes))
  }
  picks <- pick_elements(i, x)
  if (max(picks$reach, 0) > picks$extent) {
    x <- lengthened(x, picks$reach)
    picks <- pick_elements(i, x)
  }
  write_part(x, list(picks), value)
}

#' @export
`[[<-.device_array` <- function(x, ..., value) {
  if (any(vapply(list(..., value), length, 0) != 1)) {
    abort("`[[<-` takes single subscripts and a single value.")
  }
  subscripts <- lapply(lapply(list(...), to_host), \(i) if (is.logical(i)) as.integer(i) else i)
  if (any(vapply(subscripts, \(i) is.na(i) || (is.numeric(i) && i < 1), NA))) {
    abort("`[[<-` takes positive subscripts or names.")
  }
  do.call(`[<-`, c(list(x), subscripts, list(value = value)))
}

lengthened <- function(x, count) {
  if (count > 2^52) refuse_beyond(count, length(x))
  names <- names_in(x@attributes)
  attributes <- x@attributes[!names(x@attributes) %in% c("dim", "dimnames", "names")]
  if (!is.null(names)) attributes$names <- c(names, character(count - length(x)))
  parts <- list(
    list(values = x, rows = run_of(count, length(x))),
    list(values = NA, rows = run_of(count, count - length(x), length(x) + 1))
  )
  with_attributes(cpp_assemble(x, x@mode, count, parts), attributes)
}

write_part <- function(x, picks, value) {
  part <- as_part(picks)
  count <- as.double(part$rows$count) * (part$columns$count %||% 1)
  given <- length(value)
  if (count > 0 && (given == 0 || count %% given != 0)) {
    if (given == 0 || length(picks) > 1) {
      abort("`value` has ", given, " elements, which cannot be recycled to the ", count, " chosen.")
    }
    warning("number of items to replace is not a multiple of replacement length", call. = FALSE)
  }
  if (given > 1) {
    if (anyNA(part$rows$listed) || anyNA(part$columns$listed)) {
      abort("Subscripts cannot be missing where `value` has more than one element.")
    }
    if (cpp_home(x) != "cpu") part <- lapply(part, without_repeats)
  }
  total <- cpp_length(x)
  covers <- count == total && is.null(part$rows$listed) && is.null(part$columns$listed)
  part$values <- value
  parts <- c(if (!covers) list(list(values = x, rows = run_of(total))), list(part))
  mode <- if (x@mode == "double") "double" else common_mode(list(x, value))
  with_attributes(cpp_assemble(x, mode, total, parts), x@attributes)
}
