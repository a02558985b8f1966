"""Answers the requests of torch.R, a line for a line."""

import math
import statistics
import sys
import time

import numpy
import torch

scope = {"torch": torch, "F": torch.nn.functional}


def load(name, path, shape):
    values = numpy.fromfile(path).reshape([int(float(n)) for n in shape.split(",")])
    scope[name] = torch.from_numpy(values).cuda()
    return [0]


def run(code):
    exec(code, scope)
    return [0]


def clock(expression):
    code = compile(expression, "<peer>", "eval")
    seconds = []
    while len(seconds) < 3 or (len(seconds) < 8 and sum(seconds) < 1):
        # Short calls run in batches, as in harness.R.
        calls = 10 if seconds and seconds[-1] < 5e-3 else 1
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            value = eval(code, scope)
        torch.cuda.synchronize()
        seconds.append((time.perf_counter() - start) / calls)
    sample = value.flatten()[:: max(1, math.ceil(value.numel() / 1e4))].double().tolist()
    del value
    torch.cuda.empty_cache()
    return [statistics.median(seconds[1:])] + sample


for line in sys.stdin:
    verb, *arguments = line.rstrip("\n").split("\t")
    print(*{"load": load, "run": run, "time": clock}[verb](*arguments), flush=True)
