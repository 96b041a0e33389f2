"""A search leads to the passage that teaches the term."""

import pytest
from playwright.sync_api import expect

from tests.browser.book import PHONE
from tutor_kit.site.pdf import article_of

HITS = "#search-results li"


def open_first_hit(page):
    page.locator(f"{HITS} a").first.click()
    page.wait_for_url("**/*highlight=*")
    anchor = page.url.partition("#")[2]
    return page.locator(
        f"xpath=//*[@id='{anchor}']/descendant::mark | //*[@id='{anchor}']/following::mark"
    ).first


# Queries, and how the address of each one's first hit begins.
WANTED = {
    "zh": {
        "责任度": "plsa",
        "响应度": "plsa",
        "奇异值分解": "lsa",
        "能量奇异值": "lsa",
        "中心化": "pca",
        "秩": "lsa-rank",
        "θ": "plsa",
        "Gibbs": ("lda", "deeper-mcmc"),
        "Gibbs采样": ("lda", "deeper-mcmc"),
        "ＮＭＦ": "nmf",
        "pLSA": "plsa",
        "逆文档频率": "orientation-tfidf",
        "什么是困惑度": "choosing",
        "为什么要中心化": "pca-centring",
        "为什么文本不中心化": "pca",
        "怎么选主题数": "choosing-topics",
        "NMF 的解唯一吗": "nmf",
        "新文档怎么办": "plsa-folding",
        "怎么批改作业": "teaching",
        "PCA vs LSA": "pca-cosine",
        "eigenvector": "lsa",
        "variational inference": "deeper-variational",
        "gibbs sampling": ("lda", "deeper-mcmc"),
        "how many topics": "choosing-topics",
        "lagrange multiplier": "deeper",
    },
    "en": {
        "responsibilities": "plsa",
        "folding in": "plsa",
        "singular value decomposition": "lsa",
        "Gibbs": ("lda", "deeper-mcmc"),
        "NMF": "nmf",
        "centering": "pca",
        "中心化": "pca",
        "特征向量": "lsa",
        "tfidf": "orientation",
        "stopwords": "orientation",
        "normalization": "nmf",
        "What is perplexity?": "choosing",
        "why do we centre the data": "pca-centring",
        "How do I choose the number of topics?": "choosing-topics",
        "why are LSA coordinates negative": "lsa-negative",
        "how to grade homework": "teaching",
        "PCA vs LSA": "pca-cosine",
    },
}


@pytest.mark.parametrize("lang", WANTED)
def test_the_first_hit_teaches_what_was_asked(page, site, lang):
    page.goto(f"{site}{lang}/search.html")
    first = {
        query: page.evaluate("q => TutorRanking.rank(TutorIndex, q)[0]?.id ?? ''", query)
        for query in WANTED[lang]
    }
    assert not {q: hit for q, hit in first.items() if not hit.startswith(WANTED[lang][q])}


@pytest.mark.parametrize(
    ("lang", "query"), [("zh", "为什么要中心化"), ("zh", "eigenvalue"), ("en", "tfidf")]
)
def test_a_hit_has_an_excerpt_and_opens_at_its_words(new_page, site, lang, query):
    page = new_page(**PHONE)
    page.goto(f"{site}{lang}/search.html?q={query}")
    assert len(page.locator(HITS).first.locator("p").inner_text()) > 20
    expect(open_first_hit(page)).to_be_in_viewport()


def test_excerpts_are_prose_and_need_no_server(new_page, site_folder):
    page = new_page(offline=True)
    page.goto((site_folder / "en" / "search.html").as_uri() + "?q=energy")
    expect(page.locator(f"{HITS} p mark").first).to_have_text("energy", ignore_case=True)
    assert not [text for text in page.locator(f"{HITS} p").all_inner_texts() if "exact." in text]
    expect(open_first_hit(page)).to_be_in_viewport()


def test_notes_for_a_browser_without_scripts_are_not_searched(site_folder):
    assert "JavaScript" not in (site_folder / "zh" / "passages.js").read_text("utf-8")


def test_a_query_is_only_text(page, site):
    page.goto(site + "en/search.html")
    for query in ["<img src=x>zzzz", "(((", "\\"]:
        page.locator(".bd-search-container input").fill(query)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        expect(page.locator("#search-results")).to_contain_text("Nothing was found")


def test_the_other_language_has_the_same_search(page, site):
    page.goto(site + "en/search.html?q=Frobenius")
    page.get_by_role("link", name="中文").click()
    page.wait_for_url(site + "zh/search.html?q=Frobenius")
    expect(page.locator(HITS).first).to_contain_text("误差")


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_every_glossary_term_links_to_a_passage(site_folder, lang):
    glossary = article_of(site_folder / lang / "glossary.html")
    terms = glossary.select("#glossary-terms tbody td:first-child")
    assert len(terms) > 40
    assert not [term.get_text() for term in terms if not term.select("a[href*='.html']")]
