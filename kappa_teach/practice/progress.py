"""What a learner has done with one kind of exercise, in the form in which it is stored."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

FORMAT = 1
MOST_REMEMBERED = 200


@dataclass
class Progress:
    seed: str = "1"  # the variant being worked on
    answers: dict[str, str] = field(default_factory=dict)
    saw_solution: bool = False
    solved: list[str] = field(default_factory=list)  # variants done without their solution
    mistakes: list[list[str]] = field(default_factory=list)  # [variant, name], until made good

    def move_to(self, seed: str) -> None:
        if seed != self.seed:
            self.seed, self.answers, self.saw_solution = seed, {}, False

    def record(self, answers: Mapping[str, str], mistakes: list[str], is_solved: bool) -> None:
        self.answers = dict(answers)
        new = [[self.seed, name] for name in mistakes if [self.seed, name] not in self.mistakes]
        self.mistakes = [*self.mistakes, *new][-MOST_REMEMBERED:]
        if is_solved and not self.saw_solution and self.seed not in self.solved:
            self.solved.append(self.seed)
            if all(seed != self.seed for seed, _ in self.mistakes):
                self.mistakes = []  # A clean run shows that the old mistakes are behind them.

    def to_text(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)})

    @classmethod
    def from_text(cls, text: str | None) -> "Progress":
        """Damaged text gives a fresh start, so that it can never break a page."""
        try:
            stored = json.loads(text or "")
            if stored["format"] != FORMAT:
                return cls()
            return cls(
                str(stored["seed"]),
                {key: str(answer) for key, answer in stored["answers"].items()},
                bool(stored["saw_solution"]),
                [str(seed) for seed in stored["solved"]],
                [[str(seed), str(name)] for seed, name in stored["mistakes"]],
            )
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return cls()


def suggestion(progress: Mapping[str, Progress]) -> tuple[str, str]:
    """The kind to practise next, and why."""
    shakiest = max(progress, key=lambda kind: len(progress[kind].mistakes))
    if mistakes := Counter(name for _, name in progress[shakiest].mistakes):
        return shakiest, f"Your commonest slip there was “{mistakes.most_common(1)[0][0]}”."
    least = min(progress, key=lambda kind: len(progress[kind].solved))
    if progress[least].solved:
        return least, "You have done it least often."
    return least, "You have not solved it yet."
