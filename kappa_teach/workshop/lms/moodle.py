"""Moodle XML: a category for each kind, and a cloze question for each variant."""

from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element

from kappa_teach.practice.parts import Blank, Choice, written
from kappa_teach.practice.spans import Span
from kappa_teach.workshop.lms.elements import node, to_xml
from kappa_teach.workshop.lms.variants import Bank, Question, Variant, closed_range, working

# Inside a gap, Moodle splits at ~ # and }, and then decodes character references once. A backslash
# would also protect a ~, but Moodle leaves that backslash in the text.
IN_A_GAP = str.maketrans({"&": "&amp;", **{sign: f"&#{ord(sign)};" for sign in "~#{}\\"}})


def moodle_xml(bank: Bank) -> bytes:
    quiz = node("quiz")
    for kind, questions in bank.written_by(cloze).items():
        path = f"$course$/top/Beyond Chance/{kind}"
        quiz.append(node("question", node("category", node("text", path)), type="category"))
        quiz.extend(questions)
    return to_xml(quiz)


def cloze(variant: Variant) -> Element:
    opening = _outside_a_gap(variant.opening(variant.parts))
    text = opening + "".join(map(_part, variant.parts))
    return node(
        "question",
        node("name", node("text", variant.name)),
        node("questiontext", node("text", text), format="html"),
        node("generalfeedback", node("text", working(variant.task.solution)), format="html"),
        type="cloze",
    )


def _part(part: Question) -> str:
    prompt = _outside_a_gap(escape(part.prompt))
    if isinstance(part, Choice):
        return f"<p>{prompt}</p><div>{{1:MULTICHOICE_V:{'~'.join(_options(part))}}}</div>"
    return f"<p>{prompt} {{1:NUMERICAL:{'~'.join(_numbers(part))}}}</p>"


def _options(part: Choice) -> Iterator[str]:
    for option in part.options:
        # The explicit 0% keeps an option that starts with = from being read as right.
        worth = "%0%" if option.mistake else "="
        yield f"{worth}{_in_a_gap(option.text)}#{_in_a_gap(option.explanation)}"


def _numbers(part: Blank) -> Iterator[str]:
    # Moodle shows the first right number as the answer, and uses the first that matches.
    yield f"={written(part.answer)}:0#Correct."
    yield f"={_centre_and_tolerance(part.accepted)}#Correct."
    for slip in part.slips:
        span = part.mistake_spans[slip.name]
        yield f"%0%{_centre_and_tolerance(span)}#{_in_a_gap(slip.message)}"


def _centre_and_tolerance(span: Span) -> str:
    low, high = closed_range(span)
    return f"{(low + high) / 2:f}:{(high - low) / 2:f}"


def _in_a_gap(text: str) -> str:
    """What Moodle decodes is then shown as HTML, so the text is escaped twice."""
    return escape(text, quote=False).translate(IN_A_GAP)


def _outside_a_gap(html: str) -> str:
    return html.replace("{", "&#123;")
