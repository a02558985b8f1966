# Joining device arrays.

# Writes operands into one array, which is in single precision only if all their device arrays are.
join <- function(operands, count, parts) {
  on_device <- Filter(is_device_array, operands)
  like <- Find(function(x) x@precision == "double", on_device) %||% on_device[[1]]
  cpp_assemble(like, common_mode(operands), count, parts)
}

#' @export
c.device_array <- function(...) {
  operands <- Filter(Negate(is.null), list(...))
  is_named <- function(x) !is.null(names_in(attributes_of(x)))
  if (!is.null(names(operands)) || any(vapply(operands, \(x) is_classed(x) || is_named(x), NA))) {
    return(via_host(c, ...))
  }
  for (operand in operands) check_operand(operand, "Each argument of c()")
  counts <- vapply(operands, length, 0)
  parts <- Map(function(values, count, end) {
    list(values = values, rows = run_of(sum(counts), count, end - count + 1))
  }, operands, counts, cumsum(counts))
  finish(join(operands, sum(counts), parts), NULL)
}

#' @export
rep.device_array <- function(x, ...) {
  x[with_gust_errors(do.call(rep, c(list(seq_along(x)), lapply(list(...), to_host))))]
}

#' @export
cbind.device_array <- function(..., deparse.level = 1) {
  if (missing(deparse.level)) deparse.level <- level_given_to(sys.frame(-1))
  bind(2, list(...), argument_labels(substitute(list(...)), deparse.level))
}

#' @export
rbind.device_array <- function(..., deparse.level = 1) {
  if (missing(deparse.level)) deparse.level <- level_given_to(sys.frame(-1))
  bind(1, list(...), argument_labels(substitute(list(...)), deparse.level))
}

# R 4.2 does not pass `deparse.level` on from cbind() and rbind().
level_given_to <- function(frame) get0("deparse.level", frame, inherits = FALSE, ifnotfound = 1)

argument_labels <- function(call, deparse.level) {
  arguments <- as.list(call)[-1]
  labels <- names(arguments) %||% character(length(arguments))
  shown <- if (deparse.level == 2) is.language else is.name
  automatic <- !nzchar(labels) & deparse.level > 0 & vapply(arguments, shown, NA)
  replace(labels, automatic, vapply(arguments[automatic], deparse1, ""))
}

# Joins operands along dimension `along`. They share the other, `across`.
bind <- function(along, operands, labels) {
  name <- c("rbind", "cbind")[[along]]
  if (any(vapply(operands, is_classed, NA))) {
    labels[vapply(operands, \(x) length(dim(x)) == 2, NA)] <- ""
    return(do.call(via_host, c(name, stats::setNames(operands, labels))))
  }
  across <- 3 - along
  operands <- lapply(operands, `%||%`, logical())
  attributes <- lapply(operands, check_operand, paste0("Each argument of ", name, "()"))
  extents <- lapply(attributes, `[[`, "dim")
  is_matrix <- lengths(extents) == 2
  counts <- vapply(operands, length, 0)
  shared <- unique(vapply(extents[is_matrix], `[[`, 0, across))
  if (length(shared) > 1) {
    abort(
      "The matrices given to ", name, "() must have the same number of ",
      c("rows", "columns")[[across]], ", not ", shared[[1]], " and ", shared[[2]], "."
    )
  }
  if (length(shared) == 0) shared <- max(counts)
  vectors <- counts[!is_matrix & counts > 0]
  if (any(vectors > shared | shared %% vectors != 0)) {
    warning("a vector's length does not divide the extent it is recycled to", call. = FALSE)
  }

  # An empty vector is left out, unless everything is empty.
  widths <- as.double(counts > 0 | (shared == 0 && length(vectors) == 0))
  widths[is_matrix] <- vapply(extents[is_matrix], `[[`, 0, along)
  in_order <- function(joined, other) list(joined, other)[c(along, across)]
  parts <- Map(function(values, width, end) {
    runs <- in_order(run_of(sum(widths), width, end - width + 1), run_of(shared))
    list(values = values, rows = runs[[1]], columns = runs[[2]])
  }, operands, widths, cumsum(widths))

  labels <- as.list(labels)
  labels[is_matrix] <- lapply(attributes[is_matrix], function(own) own[["dimnames"]][[along]])
  labels <- unlist(Map(function(own, width) rep_len(own %||% "", width), labels, widths))
  candidates <- lapply(attributes[is_matrix | counts == shared], function(own) {
    if (length(own[["dim"]]) == 2) own[["dimnames"]][[across]] else names_in(own)
  })
  dimnames <- in_order(if (any(nzchar(labels))) unname(labels), Find(Negate(is.null), candidates))
  result <- shaped(unlist(in_order(sum(widths), shared)), dimnames)
  finish(join(operands, sum(widths) * shared, parts), result)
}
