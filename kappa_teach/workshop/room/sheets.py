"""The room activity on paper: a page for each round, and one for counting a show of hands."""

from html import escape

from kappa_teach.charts.plot import Figure
from kappa_teach.workshop import paper
from kappa_teach.workshop.room.rounds import LABELS, ROUNDS

NAME = "Name or nickname: " + "_" * 22
ITEMS = len(ROUNDS[1].items)
STEPS = (
    "Pairs in one message: people × (people − 1) ÷ 2",
    f"Observed agreement: all the agreeing pairs ÷ ({ITEMS} × pairs in one message)",
    f"The three shares: each label's total ÷ ({ITEMS} × people)",
    "Chance agreement: square each share, and add",
    "Fleiss' kappa: (observed − chance) ÷ (1 − chance)",
)


def _sheet(number: int) -> str:
    choices = "&emsp;&emsp;".join(f"<b>{letter}</b>" for letter in LABELS)
    rows = ([str(n), escape(item), choices] for n, item in enumerate(ROUNDS[number].items, 1))
    key = ", ".join(f"{letter} for {label}" for letter, label in LABELS.items())
    return (
        f"<article>{paper.masthead(f'Round {number}', NAME)}{ROUNDS[number].codebook}"
        f"<p>Work alone. Circle one letter for each message: {key}. The messages are invented.</p>"
        f"{paper.grid(['No.', 'Message', 'Label'], rows)}</article>"
    )


def _tally() -> str:
    rows = ([str(name), "", "", "", ""] for name in [*range(1, ITEMS + 1), "<b>Total</b>"])
    return (
        f"<article>{paper.masthead('Show of hands', 'Round ____ People ____')}"
        "<p>Count the hands for each label. Everyone votes once on every message. A label with "
        "<i>n</i> hands has <i>n</i> × (<i>n</i> − 1) ÷ 2 agreeing pairs; add these across the row.</p>"
        f"{paper.grid(['Message', *LABELS.values(), 'Agreeing pairs'], rows)}"
        f"{paper.grid(['Step', 'Result'], ([escape(step), ''] for step in STEPS))}</article>"
    )


def paper_version() -> str:
    roomy = "<style>.grid td { padding-block: 0.6em; }</style>"
    return paper.document("The room", roomy + "".join(map(_sheet, ROUNDS)) + _tally())


def paper_download() -> Figure:
    return paper.download_button("Download the paper version", "the-room.html", paper_version())
