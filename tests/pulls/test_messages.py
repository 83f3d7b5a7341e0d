import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gloss.pulls.graph import Change
from gloss.pulls.markdown import code, plain
from gloss.pulls.ranking import load_ranker, select
from gloss.pulls.references import references

quick = settings(max_examples=150, derandomize=True, deadline=None)


def test_chores_are_dropped_and_the_order_is_kept(topic):
    chores = ["wip", "Fix typo", "Address review comments", "fixup! Cache the lookups", "Merge branch 'main'"]
    subjects = ["Cache the lookups", *chores, "Expire cached lookups after an hour"]
    topic.import_commits([subject.encode() for subject in subjects])
    assert topic.draft()["body"] == "- Cache the lookups\n- Expire cached lookups after an hour"


def test_a_chore_is_the_title_when_it_is_the_change(topic):
    topic.commit("Fix typo", {"README.md": "# Project\n"})
    assert topic.draft()["title"] == "Fix typo"


def test_a_chores_words_count_when_they_name_the_changed_code(topic):
    topic.commit("Add import", {"importing/import.rb": "1\n"})
    topic.commit("Mention the wizard", {"README.md": "wizard"})
    assert topic.draft()["title"] == "Add import"


@pytest.mark.parametrize("subjects", [["wip"], ["WIP", "more stuff"], [""], ["..."]])
def test_empty_subjects_give_way_to_the_diff(topic, subjects):
    for subject in subjects:
        topic.commit(subject, {"export.py": 'def export(rows):\n    """Write the rows."""\n'})
    draft = topic.draft()
    assert (draft["title"], draft["summary"]) == ("Add `export` to `export.py`", "Added `export` to `export.py`.")


def test_reverted_work_is_not_claimed(topic):
    topic.commit("Cache the lookups", {"cache.txt": "on"})
    topic.commit("Encrypt the database\n\nFixes #7", {"db.txt": "x"})
    topic.git("revert", "--no-edit", "HEAD")
    assert topic.draft()["body"] == "Cache the lookups\n\n## Changes\n\n- Files: `cache.txt` (new)"
    topic.git("revert", "--no-edit", "HEAD")
    assert "Fixes #7" in topic.draft()["body"]


def test_every_telling_commit_is_named_or_counted(topic):
    things = ["parser", "printer", "scheduler", "linker", "profiler"]
    topic.import_commits([f"Port the {each}\n\nThe {each} leaked under load, so it pools.".encode() for each in things])
    draft = topic.draft()
    assert all(f"Port the {each}" in draft["title"] + draft["body"] for each in things)


def test_lists_code_and_spans_survive_and_trailers_do_not(topic):
    body = "Reads `a. B` once:\n\n1. open it\n2. close it\n\nRun:\n\n```\nmake  all\n```"
    topic.commit(f"Cache the lookups\r\n\r\n{body}\n\nSigned-off-by: A <a@example.com>\nChange-Id: I12")
    assert topic.draft()["summary"] == body


def test_an_only_commit_with_no_blank_line_or_a_long_subject(topic):
    topic.commit("word " * 100)
    draft = topic.draft()
    assert len(draft["title"]) <= 255
    assert draft["summary"].count("word") == 100


@pytest.mark.parametrize(
    ("subjects", "encoding"),
    [
        (["キャッシュを追加する", "期限切れの項目を削除する"], "shift_jis"),
        (["Добавить кэш запросов", "Удалять старые записи"], "koi8-r"),
        (["Añadir caché de búsquedas", "Borrar entradas viejas"], "iso-8859-1"),
        (["إضافة ذاكرة مؤقتة", "删除过期的条目 🎉"], "utf-8"),
    ],
)
def test_any_language_and_declared_encoding(topic, subjects, encoding):
    topic.git("config", "i18n.commitEncoding", encoding)
    for subject in subjects:
        topic.commit(subject.encode(encoding))
    draft = topic.draft()
    assert draft["title"] in subjects
    assert draft["summary"] == "\n".join(f"- {subject}" for subject in subjects)


def test_an_undeclared_encoding_is_named_as_the_cause(topic):
    topic.import_commits([b"Cach\xe9 the \x1b[31mlookups"])
    draft = topic.draft()
    assert draft["title"] == "Cach\ufffd the \ufffd[31mlookups"
    assert "not in the encoding that its commit declares" in draft["body"]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Cache\n\nFixes #12", ["Fixes #12"]),
        ("Cache\n\nCloses org/repo#3, #4\nRefs: ABC-9", ["Closes org/repo#3", "Closes #4", "Refs ABC-9"]),
        ("Cache (#5)", ["Refs #5"]),
        ("Cache\n\nThis does not fix #6.", ["Refs #6"]),
        ("Cache\n\nPartly fixes #6", ["Refs #6"]),
        ("Fix UTF-8 in colour #fff", []),
    ],
)
def test_references(message, expected):
    assert references([message]) == expected


def test_a_reference_is_carried_once_even_from_a_chore(topic):
    topic.commit("Cache the lookups\n\nCloses #3")
    topic.commit("Fix typo\n\nFixes #12\nCloses #3")
    assert topic.draft()["body"] == "Cache the lookups\n\nCloses #3\nFixes #12"


def test_neither_a_branch_name_nor_a_comment_closes_an_issue(repo):
    repo.branch("fix-12")
    repo.stage({"a.py": 'def pad(text):\n    """Fixes #7 for @someone."""\n'})
    assert "Fixes `#7` for `@someone`." in repo.draft()["body"]
    assert "12" not in repo.draft()["body"]


def test_a_message_cannot_run_a_quick_action_or_hide_the_rest(topic):
    topic.commit("Cache the lookups\n\n/close\n\nSee <!-- this")
    assert topic.draft()["summary"] == "\\/close\n\nSee \\<!-- this"


def shown(markdown):
    (inline,) = MarkdownIt().enable("strikethrough").parseInline(markdown)
    return [(token.type, token.content) for token in inline.children]


@quick
@given(st.text("a <>&;!*~\\#[]/", min_size=1).map(str.strip).filter(lambda text: text and "**" not in text))
def test_prose_shows_as_written(text):
    assert shown(plain(text)) == [("text", text)]


@quick
@given(st.text("a `*<\\", min_size=1).map(str.strip).filter(bool))
def test_code_shows_as_written(text):
    assert shown(code(text)) == [("code_inline", text)]


BUMP = """\
Bump the tools group with 2 updates

Bumps the tools group with 2 updates: [ruff](https://example.com/ruff) and [tox](https://example.com/tox).

Updates `ruff` from 1.0 to 1.1
- [Release notes](https://example.com/ruff/releases)
<details>
<details>Fixes #7</details>
Fixes #8
</details>

Removes `tox`

Dependabot will resolve any conflicts with this PR.

---
updated-dependencies:
- dependency-name: ruff
  dependency-type: direct:production
...

The new rules are off for now.
"""
RENOVATE = """\
Update ruff to 1.1

This PR contains the following updates:

| Package | Change |
|---|---|
| [ruff](https://example.com) ([source](https://example.com)) | `1.0` ->
`1.1` |

---

### Release Notes

Fixes #7
"""


@pytest.mark.parametrize(
    ("message", "summary"),
    [
        (
            BUMP,
            "Bumps the tools group with 2 updates: ruff and tox.\n\n- Updates `ruff` from 1.0 to 1.1\n- Removes `tox`"
            "\n\nThe new rules are off for now.",
        ),
        (RENOVATE, "- Updates ruff from `1.0` to `1.1`"),
    ],
    ids=["dependabot", "renovate"],
)
def test_a_bots_message_gives_its_updates_and_closes_none_of_their_issues(topic, message, summary):
    topic.commit(message, {"requirements.txt": "ruff==1.1\n"})
    draft = topic.draft()
    assert draft["summary"] == summary and "Fixes" not in draft["body"]


PIECES = ["fix", "Cache", "it", " ", ". ", "\n", "\n\n", "- ", "```", "    ", ":", "`", "#1", "字", "。", "_", "²"]


@quick
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), max_size=4))
def test_any_messages_give_a_summary_in_their_own_words(messages):
    selection = select(load_ranker(), messages, Change(len(messages), [], [], []))
    if selection:
        assert selection.summary()
        written = "".join("".join(messages).split())
        assert all("".join(sentence.text.split()) in written for sentence in selection.sentences if "#" not in written)


@pytest.mark.parametrize(
    ("subject", "opening"),
    [
        ("Simplify the cart", "This PR simplifies the cart."),
        ("fix(cart): fixed rounding.", "This PR fixes rounding."),
        ("cart: add coupons", "In cart, this PR adds coupons."),
        ("docs: add coupons", "In docs, this PR adds coupons."),
        ("Support for coupons", "Support for coupons"),
        ("Add load and update hooks", "Add load and update hooks"),
    ],
)
def test_the_opening_restates_a_plain_command_only(topic, subject, opening):
    topic.import_commits([subject.encode(), b"wip"])
    assert topic.draft()["summary"] == opening


def test_gitlab_has_merge_requests(topic):
    topic.git("remote", "add", "origin", "git@gitlab.example.com:shop/cart.git")
    topic.import_commits([b"Add coupons", b"wip"])
    assert topic.draft()["summary"] == "This MR adds coupons."
