# Sweeping, scaling and covariances of device arrays.

#' @include matrix-summaries.R
NULL

sweep_array <- function(x, MARGIN, STATS, FUN = "-", check.margin = TRUE, ...) {
  FUN <- with_gust_errors(match.fun(FUN))
  attributes <- check_operand(x, "`x`")
  check_operand(STATS, "`STATS`")
  extents <- attributes[["dim"]]
  margins <- match(MARGIN, if (is.character(MARGIN)) names(dimnames(x)) else seq_along(extents))
  if (length(margins) == 0 || anyNA(margins) || anyDuplicated(margins)) {
    refuse("MARGIN", "distinct dimensions of `x`", MARGIN)
  }
  if (is_classed(x) || is_classed(STATS) || length(STATS) == 0) {
    return(via_host(base::sweep, x, MARGIN, STATS, FUN, check.margin, ...))
  }
  wanted <- prod(extents[margins])
  if (check_flag(check.margin, "check.margin") && wanted %% length(STATS) != 0) {
    warning("STATS does not recycle exactly across MARGIN", call. = FALSE)
  }

  each <- prod(extents[seq_len(margins[[1]] - 1)])
  if (any(diff(margins) != 1) || wanted %% length(STATS) != 0) {
    # No run of repeats lays such values out, so the host lists their positions.
    order <- c(margins, seq_along(extents)[-margins])
    positions <- aperm(array(seq_len(length(STATS)), extents[order]), base::order(order))
    STATS <- take(beside_only(STATS, x), list_of(length(STATS), as.vector(positions)))
    each <- 1
  }
  operation <- Find(function(name) identical(FUN, baseenv()[[name]]), c("-", "/", "+", "*"))
  if (!is.null(operation) && ...length() == 0) {
    mode <- arithmetic_mode(operation, x, STATS)
    return(finish(operate(operation, x, STATS, mode, each = each), attributes))
  }
  spread <- operate("spread", x, STATS, mode_of(STATS), each = each)
  FUN(x, with_attributes(spread, shaped(extents)), ...)
}

methods::setGeneric("sweep")
methods::setMethod("sweep", methods::signature(x = "device_array"), sweep_array)
methods::setMethod("sweep", methods::signature(x = "ANY", STATS = "device_array"), sweep_array)
methods::setMethod(
  "sweep", methods::signature(x = "device_array", STATS = "device_array"), sweep_array
)

# A vector becomes a column, as by as.matrix().
as_columns <- function(x) {
  x <- unclassed(x)
  dimnames <- if (is.matrix(x)) dimnames(x) else list(names_in(x@attributes), NULL)
  with_attributes(x, shaped(matrix_extents(x), dimnames))
}

by_column <- function(operation, x, values, mode = "double") {
  with_attributes(operate(operation, x, values, mode, each = nrow(x)), x@attributes)
}

#' @export
scale.device_array <- function(x, center = TRUE, scale = TRUE) {
  if (is_classed(x)) {
    return(via_host(base::scale, x, center, scale))
  }
  x <- as_columns(x)
  # The values to sweep out: those given, or those found, or NULL.
  chosen <- function(given, name, found) {
    if (is.logical(given)) {
      return(if (check_flag(given, name)) found)
    }
    check_operand(given, paste0("`", name, "`"))
    if (length(given) != ncol(x)) {
      abort("`", name, "` must have ", ncol(x), " values, one a column, not ", length(given), ".")
    }
    given
  }
  center <- chosen(center, "center", colMeans(x, na.rm = TRUE))
  if (!is.null(center)) x <- by_column("-", x, center, arithmetic_mode("-", x, center))
  scale <- chosen(scale, "scale", {
    squares <- colSums(with_attributes(operate("square", x), x@attributes), na.rm = TRUE)
    sqrt(squares / pmax(reduce_n_obs(x, 1, backend = "auto") - 1, 1))
  })
  if (!is.null(scale)) x <- by_column("/", x, scale)
  attributes <- x@attributes
  attributes[["scaled:center"]] <- to_host(center)
  attributes[["scaled:scale"]] <- to_host(scale)
  finish(x, attributes)
}

covariance <- function(name, x, y, use, method) {
  uses <- c("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs")
  use <- check_choice(use, uses, "use")
  method <- check_choice(method, c("pearson", "kendall", "spearman"), "method")
  operands <- c(list(x = x), if (!is.null(y)) list(y = y))
  for (label in names(operands)) check_operand(operands[[label]], paste0("`", label, "`"))
  if (is.null(y) && !is.matrix(x)) abort("`y` must be given unless `x` is a matrix.")
  columns <- lapply(operands, function(one) as_columns(beside_only(one, first_on_device(operands))))
  if (!is.null(y) && nrow(columns$x) != nrow(columns$y)) {
    abort("`y` must have the ", nrow(columns$x), " rows of `x`, not ", nrow(columns$y), ".")
  }
  is_tiny <- nrow(columns$x) < 2 || min(vapply(columns, length, 0)) == 0
  if (is_tiny || method != "pearson" || use == "pairwise.complete.obs") {
    return(via_host(getExportedValue("stats", name), x, y, use, method))
  }
  if (use != "everything" && any(vapply(columns, anyNA, NA))) {
    if (use == "all.obs") abort("There are missing values, which `use = \"all.obs\"` forbids.")
    complete <- Reduce(`&`, lapply(columns, function(one) rowSums(is.na(one)) == 0))
    columns <- lapply(columns, function(one) one[complete, , drop = FALSE])
    if (sum(complete) < 2) {
      return(via_host(getExportedValue("stats", name), x, y, use, method))
    }
  }
  result <- centred_products(columns, name == "cor")
  if (is.matrix(x) || is.matrix(y)) result else as.vector(result)
}

centred_products <- function(columns, correlates) {
  # Names of rows, and of dimensions, have no place in the result.
  centred <- lapply(columns, function(one) {
    one <- with_attributes(one, shaped(dim(one), list(NULL, colnames(one))))
    by_column("-", one, colMeans(one))
  })
  products <- crossprod(centred$x, centred$y)
  if (!correlates) {
    return(products / (nrow(centred$x) - 1))
  }
  is_own <- is.null(centred$y)
  lengths <- if (is_own) {
    rep(list(sqrt(diag(products, names = FALSE))), 2)
  } else {
    lapply(centred, function(one) sqrt(colSums(with_attributes(one^2, shaped(dim(one))))))
  }
  if (any(vapply(lengths, function(one) any(one == 0, na.rm = TRUE), NA))) {
    warning("the standard deviation is zero", call. = FALSE)
  }
  result <- pmin(pmax(products / tcrossprod(lengths[[1]], lengths[[2]]), -1), 1)
  if (is_own) diag(result) <- 1
  result
}

covariance_method <- function(name) {
  force(name)
  function(x, y = NULL, use = "everything", method = c("pearson", "kendall", "spearman")) {
    covariance(name, x, y, use, method)
  }
}

methods::setGeneric("cov")
methods::setGeneric("cor")
set_pair_method("cov", covariance_method("cov"))
set_pair_method("cor", covariance_method("cor"))

methods::setGeneric("var")
set_pair_method("var", function(x, y = NULL, na.rm = FALSE, use) {
  if (missing(use)) use <- if (check_flag(na.rm, "na.rm")) "na.or.complete" else "everything"
  covariance("cov", x, if (is.null(y) && !is.matrix(x)) x else y, use, "pearson")
})
