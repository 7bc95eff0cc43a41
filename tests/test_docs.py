"""Every example in the README and the docs is run, in order, in one scratch folder a page.

A `console` block is commands after `$ `, each followed by its output; a `pycon` block is a doctest;
a block with `title="name"` is written to that file. `...` stands for anything.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_console(block):
    for command, expected in COMMAND.findall(block):
        done = subprocess.run(
            ["bash", "-c", command], capture_output=True, text=True, stdin=subprocess.DEVNULL
        )
        printed = done.stdout + done.stderr
        assert "Traceback" not in printed
        same = doctest.OutputChecker().check_output
        assert same(expected, done.stdout, FLAGS) or same(expected, printed, FLAGS), (
            f"$ {command}\n{printed}"
        )


def run_doctest(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
    assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
    names.update(test.globs)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("^```(console|pycon)", page.read_text(), re.M)],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ASKFIRST_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, title, block in BLOCK.findall(page.read_text()):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(block)
        elif language == "console":
            run_console(block)
        elif language == "pycon":
            run_doctest(block, names, page)


@each_page
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text())
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", re.sub("`[^`]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_tests_that_the_docs_name_exist():
    written = "".join(file.read_text() for file in (ROOT / "tests").rglob("test_*.py"))
    named = {name for page in PAGES for name in re.findall(r"`(test_\w+)`", page.read_text())}
    assert named
    assert sorted(name for name in named if f"def {name}(" not in written) == []
