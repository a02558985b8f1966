# Writes each GPU program, with its includes expanded, as a C++ string. The
# build runs this in src/.

expand <- function(path) {
  lines <- readLines(path)
  included <- sub('^#include "(.+)"$', "\\1", lines)
  unlist(Map(
    function(line, file) if (file == line) line else expand(file),
    lines, included
  ))
}

embed <- function(path) {
  name <- tools::file_path_sans_ext(basename(path))
  c(
    paste0("extern const char ", name, "[] ="),
    encodeString(paste0(expand(path), "\n"), quote = '"'),
    ";"
  )
}

writeLines(
  c(
    "namespace gust::gpu::sources {",
    unlist(lapply(Sys.glob("*/kernels/*.cl"), embed)),
    "}"
  ),
  commandArgs(trailingOnly = TRUE)
)
