"""report.html in headless Chromium, from a local file and with the network off."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.report.ledgers import MARKUP, appendix_ledger, marked_up_ledger
from verify.report import write_report

CHROMIUM = shutil.which("chromium")
PHONE = {"width": 360, "height": 740}
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    page, trouble = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on(
        "request", lambda request: request.url.partition("#")[0].endswith("/report.html") or trouble.append(request)
    )
    yield page
    page.close()
    assert trouble == []


def test_graph_filters_and_links(page, appendix_report):
    page.goto((appendix_report / "report.html").as_uri() + "#lemma3-rates-corrected")
    expect(page.locator("#lemma3-rates-corrected")).to_be_attached()
    expect(page.locator("#lemma3-rates")).to_have_attribute("open", "")

    errata = [each for each in appendix_ledger().entries if each.claim.finding and each.claim.finding.kind == "erratum"]
    page.select_option("[name=finding]", "erratum")
    expect(page.locator(".claim:not([hidden])")).to_have_count(len(errata))
    page.select_option("[name=grade]", "statistical")
    expect(page.locator(".claim:not([hidden])")).to_have_count(0)
    page.select_option("[name=finding]", "")
    expect(page.locator(".claim:not([hidden]) .id")).to_have_text(["prop3.simulated"])

    page.locator('.node[href="#lemma2"]').first.click()
    expect(page.locator("#lemma2 math").first).to_be_in_viewport()
    expect(page.locator("#lemma2 table")).to_contain_text("β = 1/2")

    fills = {
        tone: page.locator(f".node.{tone} rect").first.evaluate("box => getComputedStyle(box).fill")
        for tone in ("certified", "statistical", "refuted", "open")
    }
    assert len(set(fills.values())) == len(fills)


def test_everything_is_rendered_and_fits_a_phone(page, appendix_report):
    page.set_viewport_size(PHONE)
    page.goto((appendix_report / "report.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 7
    formulas = page.evaluate("[...document.querySelectorAll('math')].map(each => each.textContent)")
    assert len(formulas) > len(appendix_ledger().entries)
    assert [each for each in formulas if "\\" in each] == []
    assert "$`" not in page.inner_text("main")


def test_a_users_text_does_not_run(page, tmp_path):
    page.set_viewport_size(PHONE)
    page.goto(write_report(marked_up_ledger(), tmp_path, seed=1)[1].as_uri())
    page.locator(".node").last.click()
    expect(page.locator(".claim .title").first).to_have_text(MARKUP)
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
