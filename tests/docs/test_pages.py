"""The README and the manual: their examples run, and their links lead somewhere."""

import io
import re
import shlex
from pathlib import Path

import pytest

from bot.cli.main import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    found = [
        pytest.param(block, id=f"{page.name} {number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        )
    ]
    assert found
    return found


@pytest.mark.parametrize("code", blocks("python"))
def test_an_example_in_python_runs(code):
    exec(code, {"__name__": "example"})


@pytest.mark.parametrize("transcript", blocks("console"))
def test_an_example_in_a_terminal_shows_what_the_page_says(transcript, monkeypatch, capsys):
    command, shown = transcript.split("\n", 1)
    typed = re.findall(r"\? (\w+\n)", shown)
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(typed)))
    monkeypatch.chdir(ROOT)
    assert command.startswith("$ blackjack ")
    assert main(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out == shown


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for path, anchor in re.findall(
        r'(?:\]\(|src=")([^)"#:]*)#?([\w-]*)[)"]', page.read_text("utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\(docs/(\w+\.md)", PAGES[0].read_text("utf-8"))
    assert set(linked) == {page.name for page in PAGES[1:]}
