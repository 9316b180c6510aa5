"""The project as pip installs it, far from this folder."""

import os
import runpy
import subprocess
import sys
import sysconfig
import tomllib
import venv
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playwright.sync_api import expect

from bot.views.languages import LANGUAGES, catalogue
from tests.browser import ROOT, Tab, chromium, demo

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(("PY", "GIT_"))}


def needed(lines, extras=()):
    """These requirements, and all that the installed ones bring along."""
    for each in map(Requirement, lines):
        applies = (each.marker.evaluate({"extra": extra}) for extra in ("", *extras))
        if each.name != PROJECT["name"] and (not each.marker or any(applies)):
            yield each
            with suppress(PackageNotFoundError):
                yield from needed(requires(each.name) or (), each.extras)


def test_every_dependency_is_pinned_to_a_version_that_suits_all_who_need_it():
    pins = dict(line.split("==") for line in (ROOT / "constraints.txt").read_text().split())
    for lines in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()):
        for each in needed(lines):
            assert pins[canonicalize_name(each.name)] in each.specifier, each


def test_the_demo_has_all_that_simcords_preview_needs_but_for_video():
    def names(lines):
        return {canonicalize_name(each.name) for each in needed(lines)}

    ours = names([*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["demo"]])
    assert names(["simcord[preview]"]) - ours == {"av"}


@pytest.mark.parametrize("version", [(3, 10, 9), (3, 15, 0)])
def test_run_py_says_which_python_to_use_before_it_installs(version, monkeypatch):
    main = runpy.run_path(ROOT / "run.py")["main"]
    monkeypatch.setitem(main.__globals__, "install", pytest.fail)
    monkeypatch.setattr("sys.version_info", version)
    with pytest.raises(SystemExit, match=r"3\.11 to 3\.14.*3\.13 run\.py"):
        main([])


def run(*command, cwd, typed=""):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that only what git would take along is there."""
    folder = tmp_path_factory.mktemp("repository")
    author = ("-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=0")
    run("git", "init", cwd=folder)
    run("git", f"--work-tree={ROOT}", "add", "--all", cwd=folder)
    run("git", *author, "commit", "--no-verify", "--message=Test", cwd=folder)
    run("git", "reset", "--hard", cwd=folder)
    return folder


@pytest.fixture(params=["wheel", "git URL"])
def package(request, repository, tmp_path):
    if request.param == "git URL":
        return f"git+{repository.as_uri()}"
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, repository, cwd=tmp_path)
    return next(tmp_path.glob("*.whl"))


@pytest.fixture
def scripts(package, tmp_path):
    """A new environment that holds the package, and borrows the libraries of this one."""
    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = Path(paths["scripts"], "python")
    run(python, "-m", "pip", "install", "--ignore-installed", *OFFLINE, package, cwd=tmp_path)
    found = run(python, "-c", "import bot, engine; print(bot.__file__, engine.__file__)", cwd=home)
    assert found.count(paths["purelib"]) == 2
    return python.parent


@pytest.mark.slow
def test_an_installed_package_runs_the_terminal_game_and_the_demo(scripts, tmp_path):
    game = ("play", "--name=Ann", "--cards=4S TH TD 9C KD")
    assert "24 BUSTED!" in run(scripts / "blackjack", *game, cwd=tmp_path, typed="hit\n")
    hit = "for each in LANGUAGES: print(catalogue(each).gettext('Hit'))"
    hit = f"from bot.views.languages import LANGUAGES, catalogue\n{hit}"
    carried = run(scripts / "python", "-c", hit, cwd=tmp_path).splitlines()
    assert carried == [catalogue(language).gettext("Hit") for language in LANGUAGES]

    with chromium() as browser, demo((scripts / "blackjack", "demo"), tmp_path, env=CLEAN) as url:
        tab = Tab(browser, url, "Rookie")
        tab.slash("blackjack")
        expect(tab.table).to_contain_text("Rookie")
        expect(tab.table.locator(".embed-card img")).to_be_visible()
        tab.close()
