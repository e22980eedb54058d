"""What the room labels: invented messages, and a codebook for each of two rounds.

A pasted line holds only a letter for each message, so changing the messages or their order needs a
new `lines.VERSION`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

LABELS = {"N": "now", "S": "soon", "L": "later"}
TASK = "You run the help desk of a bike hire scheme. When should each message be dealt with?"


@dataclass(frozen=True)
class Round:
    advice: str
    rules: Mapping[str, str]
    items: Sequence[str]

    @property
    def codebook(self) -> str:
        """The task and the rules, as HTML."""
        rules = "".join(
            f"<li><b>{label}</b>: {escape(rule)}</li>" for label, rule in self.rules.items()
        )
        return f"<p>{TASK} {escape(self.advice)}</p><ul>{rules}</ul>"


# Each round has its share of loud trifles, quiet dangers and cases that no rule settles.
ROUNDS = {
    1: Round(
        "Use your judgement.",
        {"now": "it is urgent.", "soon": "it is fairly important.", "later": "it can wait."},
        (
            "I was charged twice for Tuesday's ride.",
            "URGENT!!! I need last month's receipts for my expenses.",
            "The front brake on the bike I just returned does nothing.",
            "Do you plan to put a dock near the hospital?",
            "I cannot log in, and I ride to work at seven tomorrow.",
            "No rush, but a saddle at Mill Lane slips when you sit on it.",
            "Third time I have written. Your app is a disgrace and I am telling everyone.",
            "The dock will not take my bike back, and the meter is running.",
            "Please close my account.",
            "I left my keys in a basket an hour ago.",
            "I am a journalist. Can you comment on your price rise by five today?",
            "I fell off last week when the chain came loose. I am fine now.",
            "My discount code ran out before I could use it.",
            "Someone has thrown one of your bikes into the canal.",
            "Lovely bikes. The bell on mine was a bit quiet.",
        ),
    ),
    2: Round(
        "Take the first rule that fits. Ignore the sender's tone and deadlines.",
        {
            "now": "a bike or dock has a fault that could hurt someone, or the sender cannot end "
            "the ride they are on.",
            "soon": "the sender says that they were wrongly charged, cannot hire a bike, or have "
            "lost something.",
            "later": "anything else, including questions, complaints and requests.",
        },
        (
            "ANSWER TODAY. I need a letter proving that I am a member.",
            "You billed me for three hours and I rode for twenty minutes.",
            "Only a small thing: the handlebars on one bike turn without the wheel.",
            "My card is refused at every dock, and I have an interview at two.",
            "Can I take a bike on the train?",
            "I am at the station and the lock will not close, so I cannot finish my ride.",
            "Worst service in the city. I shall be writing to the mayor.",
            "I think my scarf is still in the basket of the bike I had this morning.",
            "The back light was out on my way home last night. No harm done.",
            "I write for the local paper and need your rider numbers within the hour.",
            "Please take me off your mailing list.",
            "There are bare wires hanging out of the dock in Market Square.",
            "The yearly fee went out, and I do not remember agreeing to renew.",
            "One of your bikes has been lying in my hedge since Sunday.",
            "Great ride, thanks. Second gear was a little stiff.",
        ),
    ),
}
