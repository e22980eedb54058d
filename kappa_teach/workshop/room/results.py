"""How well the room agreed: a sentence, and each round's pictures."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from html import escape

from kappa_teach import charts
from kappa_teach.coefficients.kappas import fleiss_kappa
from kappa_teach.coefficients.pairwise import pairwise_kappas
from kappa_teach.derivation import Result
from kappa_teach.diagnostics.items import disputed_items
from kappa_teach.ratings import Ratings
from kappa_teach.render.html import Html
from kappa_teach.words import count_of, percent
from kappa_teach.workshop.room.lines import Entry
from kappa_teach.workshop.room.rounds import LABELS, ROUNDS

DISPUTES_SHOWN = 4
MOST_IN_HEAT_MAP = 40

# Invented, so that a teacher can rehearse alone.
_REHEARSAL = {
    "Ana": ("SLNLSNLNLSLNLLL", "LSNSLNLSNLLNSLL"),
    "Ben": ("SNNLNLNNLNNLSSL", "LSNSLNLSNLLNLLL"),
    "Dev": ("SSNLSSSNSNSSLSL", "LSNSLNLSLLLNSLL"),
    "Eli": ("NLNLSSLNLSNSLLL", "LSNNLNLSNLLNSSL"),
    "Fay": ("SSNLNLSNSNNLLNL", "LSNSLNLSSSLNLLL"),
    "Gus": ("SLNLSNLSLSSSLSL", "LSNSLNLSNLLNSLN"),
}
INVENTED_CHAT = "\n".join(
    Entry(number, name, letters, sender=f"{sender:06}").line
    for sender, (name, rounds) in enumerate(_REHEARSAL.items())
    for number, letters in enumerate(rounds, 1)
)


@dataclass(frozen=True)
class Outcome:
    number: int
    entries: tuple[Entry, ...]

    @cached_property
    def ratings(self) -> Ratings:
        labels = {entry.name: [*map(LABELS.get, entry.letters)] for entry in self.entries}
        return Ratings.from_raters(labels, LABELS.values())

    @cached_property
    def fleiss(self) -> Result:
        return fleiss_kappa(self.ratings)

    @property
    def has_kappa(self) -> bool:
        return len(self.entries) > 1 and not self.fleiss.undefined

    @cached_property
    def sentence(self) -> str:
        opening = f"Round {self.number}, {count_of(len(self.entries), 'person', 'people')}:"
        if len(self.entries) < 2:
            return f"{opening} agreement needs at least two."
        if self.fleiss.undefined:
            return f"{opening} Fleiss' kappa is undefined. {self.fleiss.undefined}"
        low, high = (charts.signed(end, 2) for end in self.fleiss.interval())
        return (
            f"{opening} Fleiss' kappa is {charts.signed(self.fleiss.number)}, "
            f"with a 95% interval from {low} to {high}."
        )

    @cached_property
    def html(self) -> str:
        parts = Html().title(f"Round {self.number}"), charts.gap(self.fleiss).html
        return f'<div class="kt-step">{"".join(parts)}{self._disputes()}{self._pairs()}</div>'

    def _disputes(self) -> str:
        rows = ""
        for dispute in disputed_items(self.ratings, DISPUTES_SHOWN):
            message = ROUNDS[self.number].items[int(str(dispute.item)) - 1]
            votes = ", ".join(f"{label} {count}" for label, count in dispute.votes.items())
            rows += (
                f'<li value="{dispute.item}">{escape(message)}<br><small>{votes}; '
                f"{percent(dispute.agreement)} of pairs agree</small></li>"
            )
        if not rows:
            return Html().paragraph("No message is disputed.")
        return f'{Html().heading("The most disputed messages")}<ol class="kt-disputes">{rows}</ol>'

    def _pairs(self) -> str:
        names = [entry.name for entry in self.entries[:MOST_IN_HEAT_MAP]]
        among = "" if len(names) == len(self.entries) else f", among the first {len(names)}"
        heat_map = charts.heat_map(pairwise_kappas(self.ratings.select(*names)), len(names))
        return Html().heading(f"Who agrees with whom{among}") + heat_map.html


@lru_cache(maxsize=8)
def outcome(number: int, entries: tuple[Entry, ...]) -> Outcome:
    """Typing in the chat box seldom changes a round, so its results are kept."""
    return Outcome(number, entries)


def pictures(outcomes: Iterable[Outcome]) -> str:
    """The rounds on one scale if there are two, then each round, the latest first."""
    shown = [each for each in outcomes if each.has_kappa]
    kappas = {f"Round {each.number}:": each.fleiss.number for each in shown}
    comparison = charts.dots(kappas, "Fleiss' kappa").html if len(kappas) > 1 else ""
    return comparison + "".join(each.html for each in reversed(shown))
