"""`gloss reviewers` in a clone with no set-up."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from reviewers.asking import ago, ask, names, propose, reasons, run

from gloss.branch import resolve
from gloss.cache import Cache, digest
from gloss.cli import main
from gloss.reviewers.git_cache import git_history
from gloss.reviewers.people import Person
from gloss.reviewers.request import answer
from gloss.settings import Settings


def test_case_24_the_author_is_the_only_expert(app):
    app.commit("More", {"app.py": "more"}, date=ago(3))
    app.commit("Unrelated", {"docs/guide.md": "guide"}, author="Bystander", date=ago(2))
    propose(app)
    result = ask()
    assert result["reviewers"] == []
    assert result["note"].startswith("No one to suggest: only the author has worked on these files.")


def test_the_installed_command_ranks_writers_and_invents_no_response_time(app):
    for day in (9, 6, 3):
        app.commit("Work", {"src/net/client.py": str(day)}, author="Ann", date=ago(day))
    app.commit("Work", {"src/net/server.py": "x"}, author="Bob", date=ago(40))
    propose(app, "src/net/client.py")
    printed = subprocess.run([Path(sys.executable).with_name("gloss"), "reviewers"], capture_output=True, text=True)
    assert printed.stdout == (
        "1. Ann <ann@example.com>\n"
        "   Wrote 3 changes to this file\n"
        "   Last active 3 days ago; took part in 3 changes in the last 30 days\n\n"
        "2. Bob <bob@example.com>\n"
        "   Wrote 1 change under src/net/\n"
        "   Last active 40 days ago\n\n"
        "From git alone, which records no response times; `gloss reviewers sync` imports them from GitHub.\n"
    )
    assert names(ask("--limit", 1)) == ["Ann"]


@pytest.mark.parametrize(
    ("trailers", "expected"),
    [
        ("Reviewed-by: Rita <rita@example.com>", {"Rita"}),
        ("acked-by: Rita <rita@example.com>\r\nApproved-by: Sam <sam@example.com>\r\n", {"Rita", "Sam"}),
        ("Reviewed-by: rita, sam", {"rita", "sam"}),
        ("Reviewed-by: Doe, Jo <jo@example.com>, 李雷 <li@example.com>", {"Doe, Jo", "李雷"}),
        ("Reported-by: Rita <rita@example.com>", set()),
    ],
)
def test_review_trailers(app, trailers, expected):
    app.commit(f"Fix\n\n{trailers}", {"app.py": "fixed"}, date=ago(2))
    propose(app)
    result = ask()
    assert set(names(result)) == expected
    assert all(reasons(result, name)[0] == "Reviewed 1 change to this file" for name in expected)


def test_merging_a_branch_counts_and_catching_up_does_not(app):
    app.branch("fix")
    app.commit("Fix", {"lib.py": "fix"}, date=ago(6))
    app.git("switch", "main")
    app.commit("Meanwhile", {"app.py": "meanwhile"}, date=ago(5))
    app.git("switch", "fix")
    app.git("merge", "main", "-m", "Merge branch 'main' into fix", author="Cat", date=ago(4))
    app.git("switch", "main")
    app.git("merge", "--no-ff", "fix", "-m", "Merge pull request #1", author="Max", date=ago(3))
    propose(app, "app.py", "lib.py")
    result = ask()
    assert names(result) == ["Max"]
    assert reasons(result, "Max")[0] == "Merged 1 change to these files"


def test_a_new_mailmap_takes_effect_at_once(app):
    app.commit("Work", {"app.py": "1"}, author="Ann", date=ago(5))
    app.commit("Work", {"app.py": "2"}, author="Nickname", date=ago(4))
    app.commit("Work", {"app.py": "3"}, author="Laptop", date=ago(3))
    propose(app)
    assert set(names(ask())) == {"Ann", "Nickname", "Laptop"}
    Path(".mailmap").write_text(
        "Ann <ann@example.com> <nickname@example.com>\nAuthor <author@example.com> <laptop@example.com>\n"
    )
    result = ask()
    assert names(result) == ["Ann"]
    assert reasons(result, "Ann")[0] == "Wrote 2 changes to this file"


def test_the_author_is_known_through_a_chain_of_spellings(app):
    for day, spelling in ((5, "Author <work@example.org>"), (4, "A. Uthor <work@example.org>")):
        app.stage({"app.py": spelling})
        app.git("commit", "-m", "Work", "--author", spelling, date=ago(day))
    propose(app)
    assert names(ask()) == []


def test_no_writer_of_the_branch_is_suggested(app):
    for day, who in enumerate(["Ann", "Bob", "Cat"], 1):
        app.commit("Work", {"app.py": who}, author=who, date=ago(9 - day))
    propose(app, author="Ann", message="Change\n\nCo-authored-by: Bob <bob@example.com>")
    assert names(ask()) == ["Cat"]


@pytest.mark.parametrize(
    "author", ["Ann Lee", "ANN.LEE@example.com", "Ann <ann.lee@example.com>", "annlee", "@ann-lee"]
)
def test_a_named_author(app, author):
    app.commit("Work", {"app.py": "1"}, author="Ann Lee", date=ago(3))
    request = {"root": str(app.path), "files": [str(app.path / "app.py")]}
    assert names(answer(request, Settings())) == ["Ann Lee"]
    assert names(answer(request | {"author": author}, Settings())) == []


def test_bots_and_the_long_gone_are_left_out(app):
    app.commit("Work", {"app.py": "1"}, author="Old Hand", date=ago(500))
    app.commit("Bump", {"app.py": "2"}, author="dependabot[bot]", date=ago(1))
    propose(app)
    result = ask()
    assert names(result) == []
    assert "away for over a year" in result["note"]


@pytest.mark.parametrize(
    "who", ["renovate[bot]", "k8s-ci-robot", "GitHub <noreply@github.com>", "DrahtBot", "Travis CI", "X <ci@x.example>"]
)
def test_bots(who):
    assert Person.parse(who).is_bot()


@pytest.mark.parametrize(
    "who", ["Ann Talbot", "Yves Le Bot", "Claude Monet", "Jo Jenkins", "Bo Botha <botha@x.example>"]
)
def test_people_who_sound_like_bots(who):
    assert not Person.parse(who).is_bot()


def test_an_old_clone_says_how_old_it_is(app):
    app.commit("Work", {"app.py": "1"}, author="Ann", date=ago(800))
    app.branch("topic")
    app.commit("Change", {"app.py": "2"}, date=ago(799))
    result = ask()
    assert names(result) == ["Ann"]
    assert "last commit is 2 years old" in result["note"]


def test_history_follows_a_moved_file(app):
    app.commit("Write", {"old/ünï code.py": "text"}, author="Ann", date=ago(5))
    app.commit("Move", {"old/ünï code.py": None, "new/name.py": "text"}, author="Mover", date=ago(4))
    propose(app, "new/name.py")
    result = ask()
    assert names(result) == ["Ann"]
    assert reasons(result, "Ann")[0] == "Wrote 1 change to this file"


def test_nothing_after_at_is_used(app):
    app.commit("Work", {"app.py": "1"}, author="Ann", date=ago(9))
    app.commit("Work", {"app.py": "2", "CODEOWNERS": "* @later"}, author="Bob", date=ago(3))
    assert names(answer({"files": ["app.py"], "at": ago(5)}, Settings())) == ["Ann"]


def test_the_cache_follows_the_base_and_survives_damage(app):
    app.commit("Work", {"app.py": "1"}, author="Ann", date=ago(9))
    propose(app)
    first = ask()
    assert ask() == first
    cache, key = Cache("histories"), digest(bytes(app.path.resolve()))
    cache.set(key, cache.get(key)[:200])
    assert ask() == first
    app.git("switch", "main")
    app.commit("Work", {"app.py": "2"}, author="Bob", date=ago(2))
    assert names(ask("--head", "topic")) == ["Bob", "Ann"]
    app.git("reset", "--hard", "HEAD~1")
    assert ask("--head", "topic") == first


def test_a_shallow_clone_does_not_credit_every_file_to_its_first_commit(app, tmp_path, monkeypatch):
    app.commit("Work", {"app.py": "1"}, author="Ann", date=ago(9))
    app.commit("Other", {"other.py": "1"}, author="Bob", date=ago(3))
    clone = app.clone(tmp_path / "clone", "--depth=1")
    propose(clone)
    monkeypatch.chdir(clone.path)
    result = ask()
    assert names(result) == []
    assert "shallow clone" in result["note"]


def test_only_the_newest_commits_count_whatever_is_cached(app, monkeypatch):
    monkeypatch.setattr("gloss.reviewers.commits.MAX_COMMITS", 2)
    for day, who in ((5, "Ann"), (4, "Bob"), (3, "Cat")):
        app.commit("Work", {"app.py": who}, author=who, date=ago(day))
        result = answer({"files": ["app.py"]}, Settings())
    assert names(result) == ["Cat", "Bob"]


def test_the_draft_comes_with_its_reviewers(app):
    app.commit("Work", {"app.py": "1"}, author="Ann", date=ago(3))
    propose(app)
    assert "Ann: Wrote 1 change to this file" in CliRunner().invoke(main, ["pr"]).stderr


def test_staged_work_and_no_work(app):
    app.commit("Work", {"app.py": "1"}, author="Ann", date=ago(3))
    assert "no files have changed" in ask()["note"]
    app.stage({"app.py": "staged"})
    assert names(ask()) == ["Ann"]


def test_a_repository_without_commits(repo):
    repo.stage({"app.py": "new"})
    assert "the history shows no person" in ask()["note"]


def test_a_name_cannot_steer_the_terminal(app):
    app.commit("Fix\n\nReviewed-by: E\x1b[2Jve <eve@example.com>", {"app.py": "1"}, date=ago(3))
    propose(app)
    assert run().stdout.startswith("1. E\\x1b[2Jve")
    assert names(json.loads(run("--json").stdout)) == ["E\x1b[2Jve"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--window", "soon"], "not a number of hours"),
        (["--window", "0h"], "more than 0"),
        (["--window", "nan"], "more than 0"),
        (["--limit", "0"], "at least 1"),
        (["--base", "nowhere"], "not a branch"),
        (["--history", "missing.jsonl"], "missing.jsonl is not a file"),
    ],
)
def test_bad_options(app, arguments, message):
    propose(app)
    done = run(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def columns(history):
    terms = [(each.names, each.term.tolist(), each.counts.tolist()) for each in (history.paths, history.words)]
    return history.people, history.spellings, [column.tolist() for column in history.acts], terms


@pytest.mark.parametrize("seed", range(3))
def test_a_history_that_grew_in_the_cache_is_the_one_read_afresh(app, seed, tmp_path, monkeypatch):
    chance, files, tips = random.Random(seed), {"app.py": "start"}, []
    spellings = ["Ann <a@x.example>", "Ann <b@x.example>", "A. <b@x.example>", "Bob <c@x.example>", "Bob <a@x.example>"]
    for step in range(12):
        on_branch, date = chance.random() < 0.3, ago(chance.randint(1, 4))
        if on_branch:
            app.branch(f"topic{step}")
        old, new = chance.choice(sorted(files)), f"{chance.choice('abcd')}.py"
        change = {old: None, new: files[old]} if new not in files and chance.random() < 0.6 else {new: str(step)}
        files = {path: text for path, text in (files | change).items() if text}
        app.stage(change)
        message = f"Step {step}\n\nReviewed-by: {chance.choice(spellings)}"
        app.git("commit", "-m", message, "--author", chance.choice(spellings), date=date)
        tips.append(resolve(app.path, "HEAD"))
        if on_branch:
            app.git("switch", "main")
            app.git("merge", "--no-ff", f"topic{step}", "-m", "Merge", author="Max", date=date)
            tips.append(resolve(app.path, "HEAD"))
    grown = [columns(git_history(app.path, tip)) for tip in tips]
    for tip, found in zip(tips, grown, strict=True):
        monkeypatch.setenv("GLOSS_CACHE_DIR", str(tmp_path / tip))
        assert found == columns(git_history(app.path, tip))


def test_a_base_that_moves_on_is_not_read_again(app, monkeypatch):
    app.commit("Work", {"app.py": "1"}, author="Ann", date=ago(9))
    assert names(answer({"files": ["app.py"]}, Settings())) == ["Ann"]
    monkeypatch.delattr("gloss.reviewers.git_cache.newest_commits")
    app.commit("Work", {"app.py": "2"}, author="Bob", date=ago(2))
    assert names(answer({"files": ["app.py"]}, Settings())) == ["Bob", "Ann"]
