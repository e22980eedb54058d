"""A digest of what each seed gives. The same file runs in CPython and in the browser's Python.

Learners keep links, progress and assignments that name a seed, so its numbers must never change.
Wording may. To add a new kind's line: python -m tests.pinned > tests/pinned.json
"""

import json
import re
import zlib

import kappa_teach as kt

SEEDS = (1, 7, 123456, "k3x9")
MANY_SEEDS = (*SEEDS, *range(100, 200))  # A small change to a kind moves only a few variants.
SITUATIONS = (
    None, "prevalence-paradox", "biased-rater", "odd-rater", "fleiss-far-from-pairs",
    "boundary-confusion", "clustered-items",
)  # fmt: skip


def essence(task):
    answers = [
        (part.key, part.answer if isinstance(part.answer, str) else f"{float(part.answer):.9f}")
        for part in task.parts
    ]
    mistakes = [len(part.mistakes) for part in task.parts]
    return [re.findall(r"\d+", task.story), [t.rows for t in task.tables], answers, mistakes]


def digest(thing):
    return f"{zlib.crc32(json.dumps(thing).encode()):08x}"


def digests():
    exercises = {
        kind: digest([essence(kt.exercise(kind, seed)) for seed in MANY_SEEDS])
        for kind in kt.exercise_kinds()
    }
    return exercises | {
        f"ratings: {name}": digest(
            [kt.practice_ratings(situation=name, seed=s).to_csv() for s in SEEDS]
        )
        for name in SITUATIONS
    }


if __name__ == "__main__":
    print(json.dumps(digests(), indent=1))
