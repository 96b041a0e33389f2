import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup

from tests.browser.book import ROOT
from tutor_core.language import lookup
from tutor_kit.questions import BANK
from tutor_kit.site.pdf import print_edition


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_pdf_has_formulas_frames_and_solutions_at_the_back(page, site, lang):
    if not shutil.which("pdftotext"):
        pytest.skip("Reading the PDF needs pdftotext: `apt install poppler-utils`.")
    with ThreadPoolExecutor() as pool:  # this thread's Playwright is taken
        pdf = pool.submit(print_edition, ROOT, lang).result()
    text = "".join(
        subprocess.check_output(["pdftotext", "-raw", pdf, "-"], encoding="utf-8").split()
    )
    assert lookup("site.title", lang).replace(" ", "") in text
    assert "𝜃" in text
    assert "8/11≈0.727" in text  # a slider's starting frame
    assert "z[i]=rng.choice(K,p=p)" in text  # the code of a method
    assert "Griffiths" in text  # the last page
    page.goto(pdf.with_name(f"{lang}.html").as_uri())
    printed = BeautifulSoup(page.content(), "html.parser")
    assert not [words for words in printed.select("p, li, math") if r"\theta" in words.text]
    solutions = printed.select(".tutor-solution")
    assert len(solutions) == len(BANK) + 10  # and the programming exercises
    assert all(each.find_parent(id="solutions") for each in solutions)
    frames = printed.select("[data-slider=two_starts]")
    assert len({frame.output.text for frame in frames}) == len({str(f.svg) for f in frames}) > 1
    places = {element["id"] for element in printed.select("[id]")}
    assert {link["href"][1:] for link in printed.select("a[href^='#']")} <= places
