"""Where unfinished answers wait: in the browser for a page, and in a file for a notebook."""

from abc import ABC, abstractmethod
from pathlib import Path

from kappa_teach.errors import InputError
from kappa_teach.widgets.page import page
from kappa_teach.workshop.assignments.submission import SUFFIX, Answers, Submission
from kappa_teach.workshop.assignments.ticket import Ticket


class Store(ABC):
    """Holds a submission, so that what is stored has the same versioned format as what is sent."""

    ticket: Ticket
    is_working: bool
    advice: str
    if_unreadable: str

    @abstractmethod
    def _read(self) -> str | bytes | None: ...

    @abstractmethod
    def _write(self, text: str) -> None: ...

    def load(self) -> Answers:
        """Refuses what it cannot read, rather than start afresh and write over it."""
        text = self._read()
        if text is None:
            return [{} for _ in self.ticket.kinds]
        try:
            stored = Submission.from_json(text)
        except InputError:
            raise InputError(self.if_unreadable) from None
        if stored.code != self.ticket.code or len(stored.answers) != len(self.ticket.kinds):
            raise InputError(self.if_unreadable)
        return stored.answers

    def save(self, answers: Answers) -> None:
        self._write(Submission.now(self.ticket, answers).to_json())


class BrowserStore(Store):
    advice = "Your answers stay in this browser, and nothing is sent. Save the file and hand it in."
    if_unreadable = (
        "This browser holds answers that this edition of the book cannot read. They have been "
        "left alone. Open your link in another browser."
    )

    def __init__(self, ticket: Ticket) -> None:
        self.ticket, self.is_working = ticket, page.can_persist
        self._key = f"assignment:{ticket.code}"

    def _read(self) -> str | None:
        return page.stored.get(self._key)

    def _write(self, text: str) -> None:
        page.save(self._key, text)


class FileStore(Store):
    def __init__(self, ticket: Ticket) -> None:
        name = ticket.stem + SUFFIX
        self.ticket, self.is_working = ticket, True
        self.advice = f"As you type, your answers are saved as {name}. Hand in that file."
        self.if_unreadable = (
            f"{name} is damaged, or is for another assignment. It has been left alone. "
            "Rename it, and run the cell again."
        )
        self._path = Path(name).absolute()
        self._unwritten: str | None = None

    def _read(self) -> str | bytes | None:
        return self._unwritten or (self._path.read_bytes() if self._path.exists() else None)

    def _write(self, text: str) -> None:
        try:
            self._path.write_text(text, "utf-8")
            self.is_working, self._unwritten = True, None
        except OSError:
            self.is_working, self._unwritten = False, text
