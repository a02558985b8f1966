# The wrappers differ only in their statistic and in one extra argument, which
# is `partner` before the width or `prob` after it.
moving_function <- function(statistic, partner_name = NULL, prob = NULL) {
  extra <- c(partner_name, if (statistic == "quantile" && is.null(prob)) "prob")
  wrapper <- function(x, width, ..., align = c("right", "center", "left"),
                      edges = c("na", "partial", "drop"), na.rm = FALSE,
                      min_obs = 1, lag = 0, step = 1, weights = NULL,
                      by = NULL, index = NULL, ties = c("include", "past"),
                      along = 1, backend = getOption("gust.backend", "auto")) {
    if (...length() > 0) refuse_dots(...)
    if (missing(x)) refuse_absent("x")
    if (missing(width)) refuse_absent("width")
    given <- if (!is.null(extra)) required(extra, environment())
    request <- list(
      statistic = statistic,
      width = width,
      align = if (missing(align)) "right" else check_choice(align, aligns, "align"),
      edges = if (missing(edges)) "na" else check_choice(edges, edge_rules, "edges"),
      ties = if (missing(ties)) "include" else check_choice(ties, tie_rules, "ties"),
      na.rm = !missing(na.rm) && check_flag(na.rm, "na.rm"),
      min_obs = if (missing(min_obs)) 1 else check_whole(min_obs, "min_obs", 0),
      step = if (missing(step)) 1 else check_whole(step, "step", 1),
      backend = check_backend(backend),
      lag = lag, along = along, dim = NULL, by = by, index = index,
      weights = weights,
      parameter = if (statistic == "quantile") check_prob(prob),
      partner = if (!is.null(partner_name)) given,
      partner_name = partner_name
    )
    values <- cpp_move(x, NULL, request)
    if (!is.null(values)) {
      values
    } else if (is.data.frame(x)) {
      move_columns(x, request)
    } else {
      move_array(x, request)
    }
  }
  with_argument(wrapper, extra, after = if (is.null(partner_name)) 2 else 1)
}

aligns <- c("right", "center", "left")
edge_rules <- c("na", "partial", "drop")
tie_rules <- c("include", "past")

move_array <- function(x, request) {
  attributes <- check_values(x, "`x`")
  request$along <- check_along(request$along, attributes)
  x <- on_backend(x, request$backend)
  rows <- extents_of(x, attributes)[[request$along]]
  move_values(x, resolve_window(request, rows, attributes, x), "`x`")$values
}

# The results, and as `kept` which rows remain if not all do.
move_values <- function(x, request, label) {
  attributes <- attributes_of(x)
  check_statistic_applies(request$statistic, attributes, label)
  request$dim <- extents_of(x, attributes)
  y <- NULL
  if (!is.null(request$partner_name)) {
    y <- check_partner(
      request[["partner"]], request$partner_name, x, attributes, request$along
    )
    y <- alongside(on_backend(y, request$backend), x)
    x <- alongside(x, y)
  }

  values <- cpp_move(x, y, request)
  attributes <- same_shape_attributes(attributes, request$statistic)
  if (!is.list(values)) {
    return(list(values = deliver(values, attributes)))
  }
  attributes <- thin_attributes(attributes, values, request$along)
  list(values = deliver(values$values, attributes), kept = values[-1])
}

move_columns <- function(x, request) {
  if (is_across_columns(request$along)) {
    return(across_columns(x, function(values) move_array(values, request)))
  }
  request <- take_key_columns(request, x)
  if (length(request$computed) == 0) abort("`x` must have a column to compute besides its keys.")
  partners <- partner_columns(request, x)
  request <- resolve_window(request, nrow(x))
  results <- Map(function(j, partner) {
    label <- column_label(column_names(x)[[j]])
    check_values(.subset2(x, j), label)
    request["partner"] <- list(partner)
    move_values(.subset2(x, j), request, label)
  }, request$computed, partners)

  kept <- results[[1]]$kept
  replace_columns(
    x, request$computed, lapply(results, `[[`, "values"),
    rows = if (!is.null(kept)) row_numbers(kept)
  )
}

# The partner of each computed column: the same for all, or one each, which are
# matched by name where they can be.
partner_columns <- function(request, x) {
  y <- request[["partner"]]
  wanted <- column_names(x)[request$computed]
  if (NCOL(y) <= 1) {
    return(rep(list(y), length(wanted)))
  }
  if (length(dim(y)) > 2) refuse(request$partner_name, "a vector, matrix or data frame", y)
  columns <- if (is.data.frame(y)) as.list(y) else columns_of(y)
  if (!anyDuplicated(wanted) && all(wanted %in% names(columns))) {
    columns[match(wanted, names(columns))]
  } else if (length(columns) == length(wanted)) {
    columns
  } else {
    abort(
      "`", request$partner_name, "` must have one column, or one for each of ",
      "the ", length(wanted), " columns of `x`, not ", length(columns), "."
    )
  }
}
