from fractions import Fraction

import pytest
from playwright.sync_api import expect

import kappa_teach as kt
from kappa_teach.practice.catalogue import kinds_in
from kappa_teach.words import decimal

LINK = "?kind=cohen-steps&seed=7"
TASK = kt.exercise("cohen-steps", 7)
OBSERVED, CHANCE, KAPPA = (part.answer for part in TASK.parts)


def test_a_mistake_is_named_carried_corrected_and_remembered(reader):
    page = reader.open("practice", LINK)
    expect(page.locator(".kt-question")).to_contain_text(TASK.story)
    third = Fraction(1, 3)
    page.get_by_label("Observed agreement").focus()
    for text in (decimal(OBSERVED), "1/3", decimal((OBSERVED - third) / (1 - third))):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    expect(page.locator('[data-status="mistake"]')).to_contain_text("chance is a coin flip")
    expect(page.locator('[data-status="carried"]')).to_contain_text("Carried forward")
    for label, value in [("Chance agreement", CHANCE), ("Cohen's kappa", KAPPA)]:
        page.get_by_label(label, exact=True).fill(decimal(value))
        page.keyboard.press("Enter")
    expect(page.locator(".kt-status")).to_contain_text("All correct")
    row = page.locator(".kt-progress tr", has_text="Cohen's kappa")
    one_solved = f"1 of {len(kinds_in('cohens-kappa'))}"
    expect(row).to_contain_text(one_solved)

    reader.open("practice", LINK)
    expect(row).to_contain_text(one_solved)
    expect(page.get_by_label("Chance agreement")).to_have_value(decimal(CHANCE))
    expect(page.locator(".kt-progress")).to_contain_text("chance is a coin flip")
    page.get_by_role("button", name="Reset progress").click()
    page.get_by_role("button", name="Press again").click()
    expect(row).to_contain_text("0 of 3")
    reader.open("practice")
    expect(row).to_contain_text("0 of 3")


def test_hints_lead_to_the_solution_and_then_to_new_numbers(reader):
    page = reader.open("practice", LINK)
    hints = sum(len(TASK.hints(part.key)) for part in TASK.parts)
    for given in range(1, hints + 1):
        page.get_by_role("button", name="Hint").click()
        expect(page.locator(".kt-help .kt-step")).to_have_count(given)
    expect(page.locator(".kt-help")).not_to_contain_text(decimal(KAPPA))
    page.get_by_role("button", name="Show solution").click()
    expect(page.locator(".kt-help")).to_contain_text(decimal(KAPPA))
    page.get_by_role("button", name="New numbers").click()
    expect(page.locator(".kt-variant a")).to_have_attribute(
        "href", "practice.html?kind=cohen-steps&seed=8"
    )


@pytest.mark.parametrize(
    "sabotage",
    [
        "localStorage.setItem('kappa_teach:progress/cohen-steps', '{\"format\": 1, \"answers\": 3')",
        "Storage.prototype.setItem = (key) => { if (key.startsWith('kappa')) throw new Error('full') }",
    ],
)
def test_damaged_or_full_storage_does_not_break_the_page(reader, sabotage):
    reader.page.add_init_script(sabotage)
    page = reader.open("practice", LINK)
    page.get_by_label("Observed agreement").fill(decimal(OBSERVED))
    page.keyboard.press("Enter")
    expect(page.locator('[data-status="correct"]')).to_have_count(1)


def test_blocked_storage_is_mentioned(new_reader):
    reader = new_reader()
    reader.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {configurable: true, get() { throw new Error('no') }})"
    )
    page = reader.open("practice", LINK)
    expect(page.locator(".kt-progress")).to_contain_text("blocks storage")
    reader.assert_clean()
