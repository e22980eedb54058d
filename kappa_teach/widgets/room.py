"""The room becomes the data: a participant's form, and the teacher's box for the chat."""

import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from html import escape

import ipywidgets as w

from kappa_teach.errors import InputError
from kappa_teach.widgets.base import Frame, box, button, classed, css_file, html
from kappa_teach.widgets.page import page
from kappa_teach.words import count_of, listing
from kappa_teach.workshop.room.lines import BLANK, ID_LENGTH, VERSION, Entry, plain_name, read_chat
from kappa_teach.workshop.room.results import INVENTED_CHAT, outcome, pictures
from kappa_teach.workshop.room.rounds import LABELS, ROUNDS

KEY = f"room:{VERSION}"
LETTERS = {label: letter for letter, label in LABELS.items()}
WAITING = "The results appear when the box holds lines from two people or more."
NONE_FOUND = f"No line was found. A participant's line starts with kappa{VERSION}-r."
REHEARSE, STOP = "Show an invented room", "Hide the invented room"
NOTES_SHOWN = 12


@dataclass
class Saved:
    """What a browser remembers, so that after a reload it is still the same participant."""

    sender: str = field(default_factory=lambda: secrets.token_hex(ID_LENGTH // 2))
    name: str = ""
    edits: int = 0
    round: int = 1
    letters: list[str] = field(
        default_factory=lambda: [BLANK * len(each.items) for each in ROUNDS.values()]
    )

    @staticmethod
    def load() -> "Saved":
        return Saved(**json.loads(page.stored.get(KEY, "{}")))

    @property
    def entry(self) -> Entry:
        letters = self.letters[self.round - 1]
        return Entry(self.round, plain_name(self.name), letters, self.edits, self.sender)


class ParticipantForm(Frame):
    def __init__(self) -> None:
        saved = Saved.load()
        self.name = w.Text(saved.name, description="Name or nickname")
        self.round = w.Dropdown(
            options={f"Round {n}": n for n in ROUNDS}, value=saved.round, description="Round"
        )
        self._codebook, self._items = html("codebook"), box("messages", [])
        self._ending = html("sentence", "announced")
        children = [box("who", [self.name, self.round]), self._codebook, self._items, self._ending]
        super().__init__(children, lambda: self.status, css_file("room.css"))
        self.name.observe(self._edited, "value")
        self.round.observe(self._change_round, "value")
        self._lay_out(saved.entry)

    def _lay_out(self, entry: Entry) -> None:
        self._codebook.value = ROUNDS[entry.round].codebook
        self.choices = [
            w.RadioButtons(options=[*LETTERS], value=LABELS.get(letter), description=f"{n}. {item}")
            for n, (item, letter) in enumerate(
                zip(ROUNDS[entry.round].items, entry.letters, strict=True), 1
            )
        ]
        for choice in self.choices:
            choice.observe(self._edited, "value")
        self._items.children = self.choices
        self._show_line(entry)

    def _change_round(self, _change: object) -> None:
        self._lay_out(self._store(Saved.load()))

    def _edited(self, _change: object) -> None:
        # Starting from the store keeps what has been labelled in another tab.
        saved, at = Saved.load(), self.round.value - 1
        chosen = (choice.value for choice in self.choices)
        saved.letters[at] = "".join(map(LETTERS.get, chosen, saved.letters[at]))
        self._show_line(self._store(saved))

    def _store(self, saved: Saved) -> Entry:
        saved = replace(saved, name=self.name.value, round=self.round.value, edits=saved.edits + 1)
        page.save(KEY, json.dumps(asdict(saved)))
        return saved.entry

    def _show_line(self, entry: Entry) -> None:
        left = [n for n, letter in enumerate(entry.letters, 1) if letter == BLANK]
        self.line = entry.line if entry.name and not left else ""
        if left:
            self.status = f"{count_of(len(left), 'message')} left to label: {listing(left, 5)}."
        elif not entry.name:
            self.status = "Type a name or nickname at the top, and your line will appear here."
        else:
            self.status = "Select this line, copy it, and paste it into the chat."
        line = f'<code class="kt-line" tabindex="0">{escape(self.line)}</code>' if self.line else ""
        self._ending.value = self.status + line


class RoomResults(Frame):
    def __init__(self) -> None:
        self.chat = classed(w.Textarea(description="The whole chat", rows=5), "chat")
        self.rehearse = button(REHEARSE, self._toggle_rehearsal)
        self._views = html("sentence", "announced"), html("left-out"), html("picture")
        children = [self.chat, box("rehearsal", [self.rehearse]), *self._views]
        super().__init__(children, lambda: " ".join(self.sentences), css_file("room.css"))
        self.chat.observe(self._show_chat, "value")
        self._show_chat()

    def _show_chat(self, _change: object = None) -> None:
        self.rehearse.description = REHEARSE
        self._show(self.chat.value)

    def _toggle_rehearsal(self) -> None:
        if self.rehearse.description == STOP:
            self._show_chat()
        else:
            self.rehearse.description = STOP
            self._show(INVENTED_CHAT, "These people and their labels are invented.")

    def _show(self, text: str, *opening: str) -> None:
        sentence, notes, picture = self._views
        try:
            chat = read_chat(text)
        except InputError as fault:
            self.sentences, notes.value, picture.value = [str(fault)], "", ""
        else:
            outcomes = [outcome(number, found) for number, found in chat.rounds.items()]
            self.sentences = [*opening, *(each.sentence for each in outcomes)]
            self.sentences = self.sentences or [NONE_FOUND if text.strip() else WAITING]
            notes.value, picture.value = _notes(chat.notes), pictures(outcomes)
        sentence.value = "<br>".join(map(escape, self.sentences))


def _notes(notes: list[str]) -> str:
    if (more := len(notes) - NOTES_SHOWN) > 0:
        notes = [*notes[:NOTES_SHOWN], f"And {count_of(more, 'more note')}."]
    return "".join(f'<p class="kt-caption">{escape(note)}</p>' for note in notes)


def participant_form() -> ParticipantForm:
    """Messages to label, and the line to paste into the chat. The browser remembers the labels."""
    return ParticipantForm()


def room_results() -> RoomResults:
    """A box for the whole chat, and the room's agreement in each round. Nothing is stored."""
    return RoomResults()
