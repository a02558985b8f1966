"""Times FAISS's flat index, build included, and writes its distances column by column."""

import statistics
import sys
import time

import faiss
import numpy

points_path, queries_path, distances_path = sys.argv[1:4]
columns, k = map(int, sys.argv[4:6])
points, queries = (
    numpy.fromfile(path, numpy.float32).reshape(-1, columns) for path in (points_path, queries_path)
)

seconds = []
while len(seconds) < 5 and sum(seconds) < 3:
    start = time.perf_counter()
    index = faiss.IndexFlatL2(columns)
    index.add(points)
    squares, _ = index.search(queries, k)
    seconds.append(time.perf_counter() - start)

numpy.sqrt(squares).T.tofile(distances_path)
print(statistics.median(seconds))
