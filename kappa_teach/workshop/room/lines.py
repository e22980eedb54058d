"""The line that carries a participant's labels through a chat, and finding such lines again.

    kappa1-r2-Ana+Li-LSNSLNLSNLLNSLL-17-7f3a9c

Its parts are the format's version, the round, the name, a letter for each message, a count of the
sender's edits, and a random id for their browser. It has nothing that a chat would turn into a link,
an emoji or italics, and it ends at a fixed length, so a timestamp may follow without a space.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from kappa_teach.errors import InputError
from kappa_teach.words import listing
from kappa_teach.workshop.room.rounds import ROUNDS

VERSION = "1"
ID_LENGTH = 6
LONGEST_NAME = 20
MOST_CHARACTERS = 2_000_000
MOST_PEOPLE = 500
BLANK = "?"

OPENING = re.compile(r"kappa(\d{1,3})-r(?=\d)", re.I | re.A)
REST = re.compile(
    rf"(\d)-([^\s-]{{1,{LONGEST_NAME}}})-([NSL]{{1,99}})-(\d{{1,6}})-([0-9a-f]{{{ID_LENGTH}}})",
    re.I,
)
PAPER_OPENING = re.compile(r"^[ \t]*paper[ \t]*(\d)(.*)", re.I | re.M)
PAPER_EXAMPLE = "paper 1 Ana: SLNLS NLNLS LNLLL"


@dataclass(frozen=True)
class Entry:
    """One person's labels in one round. A sheet of paper has no `sender`."""

    round: int
    name: str
    letters: str
    edits: int = 0
    sender: str = ""

    @property
    def line(self) -> str:
        name = self.name.replace(" ", "+")
        return f"kappa{VERSION}-r{self.round}-{name}-{self.letters}-{self.edits}-{self.sender}"

    @property
    def fault(self) -> str:
        if self.round not in ROUNDS:
            return f"there is no round {self.round}"
        if (given := len(self.letters)) != (wanted := len(ROUNDS[self.round].items)):
            return f"it has {given} labels, not {wanted}"
        return "" if self.letters.strip(BLANK) else "it has no labels"


@dataclass(frozen=True)
class Chat:
    """Each round's entries under distinct names, and what the teacher should know about them."""

    rounds: dict[int, tuple[Entry, ...]]
    notes: list[str]


def plain_name(typed: str) -> str:
    """Letters and digits in any script, with single spaces."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in typed)
    return " ".join("".join(kept).split())[:LONGEST_NAME].strip()


def read_chat(text: str) -> Chat:
    """Find every participant's line, and every line typed in from paper. Ignore the rest."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"That is over {MOST_CHARACTERS:,} characters. Paste only the activity's part of the chat."
        )
    notes: list[str] = []
    entries = _latest(_usable(_pasted(text), notes), notes) + _usable(_typed(text), notes)
    rounds = {number: [e for e in entries if e.round == number] for number in ROUNDS}
    if max(map(len, rounds.values())) > MOST_PEOPLE:
        raise InputError(
            f"A round has over {MOST_PEOPLE} people. Paste part of the chat at a time."
        )
    named = {number: _told_apart(found, notes) for number, found in rounds.items() if found}
    return Chat(named, [*dict.fromkeys(notes)])


Found = Iterator[tuple[str, Entry | str]]  # the text, and its entry or what is wrong with it


def _pasted(text: str) -> Found:
    for opening in OPENING.finditer(text):
        shown = text[opening.start() : opening.start() + 40].split()[0]
        if opening[1] != VERSION:
            yield shown, "it comes from another version of this page"
        elif rest := REST.match(text, opening.end()):
            number, name, letters, edits, sender = rest.groups()
            name = plain_name(name) or "No name"
            yield shown, Entry(int(number), name, letters.upper(), int(edits), sender.lower())
        else:
            yield shown, "it is cut short or changed, so ask for it again unless it was resent"


def _typed(text: str) -> Found:
    for line in PAPER_OPENING.finditer(text):
        name, _, labels = line[2].rpartition(":")
        letters, shown = re.sub(r"[\s,]", "", labels).upper(), line[0].strip()[:40]
        if re.fullmatch(f"[NSL{BLANK}]+", letters):
            yield shown, Entry(int(line[1]), plain_name(name) or "No name", letters)
        else:
            yield shown, f'a sheet is typed as "{PAPER_EXAMPLE}", with {BLANK} for a blank'


def _usable(found: Found, notes: list[str]) -> list[Entry]:
    entries = []
    for shown, entry in found:
        if isinstance(entry, Entry) and not entry.fault:
            entries.append(entry)
        else:
            notes.append(f'Left out "{shown}": {entry if isinstance(entry, str) else entry.fault}.')
    return entries


def _latest(entries: Iterable[Entry], notes: list[str]) -> list[Entry]:
    """A reply may quote an old line after the new one, so the count of edits decides."""
    sent: dict[tuple[int, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        sent[entry.round, entry.sender].append(entry)
    kept = []
    for lines in sent.values():
        kept.append(last := max(reversed(lines), key=lambda entry: entry.edits))
        if len({(entry.name, entry.letters) for entry in lines}) > 1:
            names = listing(dict.fromkeys(entry.name for entry in lines))
            notes.append(
                f"Round {last.round}: one browser sent different lines, as {names}. "
                f"Only the latest, from {last.name}, is used."
            )
    return kept


def _told_apart(entries: list[Entry], notes: list[str]) -> tuple[Entry, ...]:
    sharing = Counter(entry.name.casefold() for entry in entries)
    seen: Counter[str] = Counter()
    named = []
    for entry in entries:
        seen[key := entry.name.casefold()] += 1
        if sharing[key] > 1 and seen[key] == 1:
            notes.append(
                f"Round {entry.round}: {sharing[key]} people are called {entry.name}. "
                "They are numbered in order of arrival."
            )
        named.append(
            replace(entry, name=f"{entry.name} ({seen[key]})") if sharing[key] > 1 else entry
        )
    return tuple(named)
