"""The examples in the README, the manual and the docstrings run, and the links resolve."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def text_of(path):
    return path.read_text(encoding="utf-8")


def modules_with_examples():
    """By name, so that it is the installed package that runs."""
    for package in ("game", "solvers", "cli"):
        for path in sorted((ROOT / package).rglob("*.py")):
            if ">>> " in text_of(path):
                parts = path.relative_to(ROOT).with_suffix("").parts
                yield ".".join(["mines", *parts]).removesuffix(".__init__")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_a_docstrings_examples_run(name):
    failed, attempted = doctest.testmod(import_module(name), verbose=False)
    assert attempted and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = text_of(page)
    for language, code in FENCED.findall(text):
        if language.startswith("py"):
            assert code.startswith(">>> "), "write Python as a session, so that it is run"
    # A closing fence would be taken for output. Blanking it keeps the line numbers.
    session = re.sub(r"^```$", "", text, flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    assert not doctest.DocTestRunner(verbose=False).run(examples).failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_resolve(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCED.sub("", text_of(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("package", ["mines.game", "mines.solvers"])
def test_every_exported_name_is_in_the_manual(package):
    words = set(re.findall(r"\w+", text_of(ROOT / "docs" / "python.md")))
    assert set(import_module(package).__all__) <= words
