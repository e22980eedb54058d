"""No student's or variant's work depends on another's, so many are shared among the cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

JOBS_A_CORE = 50  # Fewer would not repay the time that Python takes to start.
MOST_CORES = 8

Given = TypeVar("Given")
Made = TypeVar("Made")


def for_each(job: Callable[[Given], Made], inputs: Sequence[Given]) -> list[Made]:
    """The results, in order. They cross between processes, so they must be plain data."""
    cores = min(os.cpu_count() or 1, MOST_CORES, len(inputs) // JOBS_A_CORE)
    if cores < 2:
        return [job(each) for each in inputs]
    # Spawning is the one way to start a process that every system has.
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        return list(pool.map(job, inputs, chunksize=10))
