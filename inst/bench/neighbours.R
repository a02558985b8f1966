# What the neighbour suites share.

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value

# Draws normal points, near a subspace if that has fewer dimensions than there are columns.
cloud <- function(columns, intrinsic = columns) {
  basis <- matrix(stats::rnorm(intrinsic * columns), intrinsic)
  function(n) {
    points <- matrix(stats::rnorm(n * intrinsic), n)
    if (intrinsic < columns) points %*% basis + stats::rnorm(n * columns, sd = 0.05) else points
  }
}

# Recall against speed-up, for 10 neighbours from a built index.
chart_one_shot <- function(name, x, query) {
  if (!is_wanted(name)) {
    return(invisible())
  }
  index <- nn_index(x)
  exact <- measure(\() nn_search(index, query, 10))$seconds
  cat(sprintf("  %-46s %9s exact\n", name, format_time(exact)))
  for (candidates in round(sqrt(nrow(x))) * c(1, 4, 16)) {
    listing <- system.time(nn_search(index, x[1, ], 10, "one_shot", candidates = candidates))
    ours <- measure(\() nn_search(index, query, 10, "one_shot", candidates = candidates))$seconds
    recall <- nn_quality(index, query, 10, candidates = candidates)$recall
    cat(sprintf(
      "    %6d candidates, listed in %8s %9s %6.1fx  recall %.3f %s\n",
      candidates, format_time(listing[["elapsed"]]), format_time(ours), exact / ours, recall,
      strrep("#", round(20 * recall))
    ))
  }
}
