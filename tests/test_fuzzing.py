"""The readers that Gloss has of its own, on seeded soups of their syntax. Posts have theirs in questions/."""

# ruff: noqa: E501  # a table is easier to read with one row to a line

import json
from contextlib import chdir

import pytest
from click.testing import CliRunner
from docstrings.harness import Workspace
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from repositories import Repository

from gloss.cli import main
from gloss.errors import GlossError
from gloss.pulls.bots import without_boilerplate
from gloss.pulls.layout import Parts, body
from gloss.reviewers.codeowners import parse_rules
from gloss.reviewers.request import answer
from gloss.settings import Settings
from gloss.syntax.source import read_source
from gloss.syntax.tokens import same_code


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def soup(pieces, most=25):
    """Hypothesis alone would draw mostly short lists."""
    return st.randoms(use_true_random=True).map(lambda r: "".join(r.choices(pieces.split("¦"), k=r.randrange(most))))


WORDS = "\n¦\n¦\n\n¦\n    ¦\n        ¦ ¦ ¦first¦gone¦Words. ¦é😀¦: ¦, ¦-¦(¦)¦[¦]¦{¦}¦`¦```¦\t¦\x0c¦\u2028¦.¦"
TAGS = WORDS + "\n@param ¦\n@param first ¦\n@param gone ¦\n@return ¦\n@throws E ¦{int} ¦<pre>¦</pre>¦"
# What a comment holds, how a line of it starts, and the code around it.
COMMENTS = {
    "a.py": (
        WORDS + "\nArgs:\n    ¦\nReturns:\n    ¦\nParameters\n---\n¦\n:param ¦\n:type gone: ¦\n:return: ¦gone: ¦first: ",
        "    ",
        'def f(first, second) -> int:\n    """Do. %s """\n    return 1\n',
    ),
    "a.java": (TAGS + "<T>¦\n@see ", " * ", "class A {\n/** Do. %s */\nint f(int first, int second) throws F {}\n}\n"),
    "a.js": (TAGS + "\n@template ¦gone.a¦=1", " * ", "/** Do. %s */\nfunction f(first, {second}) { return 1; }\n"),
    "a.c": (TAGS + "[in]¦\n\\param ¦first,gone", "/// ", "/// Do. %s.\nint f(int first, int second);\n"),
    "a.php": (TAGS + "$first¦$gone¦int ", " * ", "<?php\n/** Do. %s */\nfunction f($first, $second): int {}\n"),
    "a.rb": (TAGS + "\n@option ¦[Hash] ", "# ", "# Do. %s\ndef f(first, second)\nend\n"),
    "a.rs": (WORDS + "\n# Arguments\n¦\n# Panics\n¦\n* `gone` - ¦\n* `first`", "/// ", "/// Do. %s\nfn f(first: u8, b: u8) {}\n"),
    "a.cs": (
        WORDS + '<param name="gone">¦<param name="first">¦</param>¦<returns>¦</returns>¦<param name="gone"/>',
        "/// ",
        "class A {\n/// Do. %s\nvoid f(int first, int second) {}\n}\n",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", COMMENTS)
@seeded(40)
@given(data=st.data())
def test_any_doc_comment_is_updated_or_left_and_the_code_stays(tmp_path, monkeypatch, name, data):
    pieces, margin, code = COMMENTS[name]
    work = Workspace(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gloss.cli._targets.Group.project", lambda group: work.author)
    path = work.write(name, code % data.draw(soup(pieces)).replace("\n", f"\n{margin}"))
    before = read_source(path)
    work.run(name, "--update-only", "--all", "--write")
    assert same_code(before, read_source(path))


@seeded(500)
@given(soup("\n¦\n¦\n\n¦## ¦Summary¦Changes¦Issues¦Keep.¦<!--¦-->¦\n```¦**¦:¦---¦Fixes #\n¦%{all_commits}¦- ¦ ¦\0¦字"))
@example("Fixes #<!-- Keep.")
def test_any_template_keeps_its_words_and_gets_each_part_once(template):
    draft = body(Parts("<SUMMARY>", "<REFERENCES>", "<CHANGES>"), template, "topic", "main")
    assert [draft.count(part) for part in ("<SUMMARY>", "<REFERENCES>", "<CHANGES>")] == [1, 1, 1]
    assert draft.count("Keep.") == template.count("Keep.")


@seeded(300)
@given(soup("\n¦\n\n¦Bumps [¦<details>¦</details>¦|¦`1`¦](u)¦[¦updated-dependencies:¦- ¦---¦Updates `¦a"))
def test_any_message_of_a_bot_keeps_its_subject(text):
    assert without_boilerplate(f"Bump a\n\n{text}").partition("\n")[0] == "Bump a"


@seeded(300)
@given(soup("\n¦ ¦/¦*¦**¦?¦\\¦[¦]¦!¦#¦a¦ @ann¦é¦\r"))
def test_any_codeowners_file_names_only_its_owners(text):
    owners = [owner for rule in parse_rules(text) if rule.matches("a/é/a") for owner in rule.owners]
    assert all(owner.startswith("@ann") and owner in text for owner in owners)


RECORD = {
    "author": "ann",
    "created_at": "2026-03-01T09:30:00Z",
    "title": "Retry",
    "files": ["net/client.py"],
    "reviewer": "bob",
    "first_response_at": "2026-03-01T11:00:00Z",
}
ODD = [None, 1, [], {}, [[]], [""], ["/"], ["\ud83d"], "", " ", "\0", "\ud83d", "[bot]", "0001-01-01T00:00+23:00", "9999-12-31"]  # fmt: skip


@seeded(150)
@given(st.lists(st.dictionaries(st.sampled_from(sorted(RECORD)), st.sampled_from(ODD), max_size=2), max_size=3))
def test_any_history_file_gives_reviewers_or_names_its_line(tmp_path_factory, changes):
    path = tmp_path_factory.mktemp("history") / "history.jsonl"
    records = [RECORD | change for change in changes]
    path.write_text("\n".join(json.dumps(record | {"reviews": [record]}) for record in records))
    try:
        found = answer({"history": str(path), "files": ["net/client.py"], "author": "cy"}, Settings())
    except GlossError as error:
        assert ", line " in str(error)
    else:
        assert json.dumps(found, allow_nan=False) and (found["reviewers"] or found["note"])


@seeded(12)
@given(
    st.lists(
        st.tuples(
            soup("Ann¦ ¦,¦\x01¦é¦\udcff¦[bot]¦\"¦\x1b[2J¦\u2028", 4),
            st.sampled_from([0, 1700000000, 2**33]),
            soup("\n¦\n\n¦Reviewed-by: ¦Co-authored-by: ¦Bob¦ <¦>¦b@c¦,¦\x01¦\r¦\udcff¦R100¦Merge branch 'main'"),
            soup("a¦\\n¦\\001¦R¦ ¦\\377", 4),
        ),
        min_size=8,
        max_size=12,
    )
)  # fmt: skip
def test_any_commits_give_a_draft_and_reviewers(tmp_path_factory, commits):
    repository, stream = Repository(tmp_path_factory.mktemp("clone"), "topic", bare=True), b""
    for number, (name, time, message, path) in enumerate(commits):
        text = f"{message}\n\nReviewed-by: {message}".encode(errors="surrogateescape")
        opening = f"commit refs/heads/{'main' if number < 6 else 'topic'}\ncommitter {name} <a@b> {time} +0000\n"
        stream += opening.encode(errors="surrogateescape") + b"data %d\n%b\n" % (len(text), text)
        stream += b"from refs/heads/main\n" * (number == 6) + f'M 644 inline "{path}f"\ndata 2\n{number:2}\n'.encode()
    repository.git("fast-import", "--quiet", stdin=stream)
    for command in ("pr", "reviewers"):
        with chdir(repository.path):
            result = CliRunner().invoke(main, [command], catch_exceptions=False, color=True)
        assert result.exit_code == 0 and result.stdout.strip() and "\x1b" not in result.output
