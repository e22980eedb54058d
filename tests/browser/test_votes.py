import pytest
from playwright.sync_api import expect


def test_votes_change_the_pairs_and_kappa(reader):
    page = reader.open("fleiss-kappa")
    sentence, agreeing = page.locator(".kt-sentence"), page.locator(".kt-picture [role=img]")
    page.get_by_role("slider", name="Item 4").press("Home")
    expect(sentence).to_contain_text("kappa is 0.733")  # (52/60 - 1/2) / (1/2)
    expect(agreeing.nth(3).locator("line.kt-observed")).to_have_count(10)
    expect(agreeing.nth(1).locator("line.kt-observed")).to_have_count(6)

    page.get_by_label("Start from").select_option("Unanimous")
    expect(sentence).to_contain_text("kappa is 1.000")
    for item in ("Item 3", "Item 4"):
        page.get_by_role("slider", name=item).press("End")
    expect(sentence).to_contain_text("undefined")


@pytest.mark.parametrize("width", [375, 1280])
def test_each_slider_is_in_the_column_of_its_ring(new_reader, width):
    page = new_reader(viewport={"width": width, "height": 700}).open("fleiss-kappa")
    middles = "all => all.map(e => e.getBoundingClientRect()).map(box => box.x + box.width / 2)"
    sliders, rings = (
        page.locator(selector).evaluate_all(middles)
        for selector in (".kt-votes .widget-hslider", ".kt-picture svg[width='88']")
    )
    assert len(sliders) == 6
    assert sliders == pytest.approx(rings, abs=1)
