"""Input at each stated limit, and past it, under a cap on memory and CPU time."""

import json
import random
import resource
import subprocess
import sys

import pytest
from repositories import Repository

from gloss import cache
from gloss.docstrings.survey import MAX_COMMENT_BYTES
from gloss.pulls import commits, templates
from gloss.questions.post import BODY_CHARACTERS
from gloss.reviewers import commits as history
from gloss.reviewers import history_file
from gloss.syntax import source

MEMORY = 2**30
DEPTH = source.MAX_DEPTH // 2 - 5  # each step of nesting is two nodes
CPU_SECONDS = 30  # several times what any of these takes; a quadratic step would take minutes


def capped(folder, *arguments, status=0):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    command = [sys.executable, "-m", "gloss", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, preexec_fn=cap)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr[-2000:]
    return done.stdout + done.stderr


@pytest.fixture(autouse=True)
def _one_blas_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each reserves a buffer, which counts against the cap


def import_commits(repository, messages, branch, parent=""):
    header = f"commit refs/heads/{branch}\ncommitter Ann <ann@example.com> 1700000000 +0000\n"
    stream = [f"{header}data {len(message.encode())}\n{message}\n" for message in messages]
    stream[0] += f"from refs/heads/{parent}\n" * bool(parent)
    stream[-1] += f"M 644 inline a.txt\ndata {len(branch)}\n{branch}\n"
    repository.git("fast-import", "--quiet", stdin="".join(stream).encode())


def test_file_size(tmp_path):
    function = "def total(prices):\n" + "    prices = [price * rate for price in prices if price]  # in euros\n" * 20
    text = function * (source.MAX_BYTES // len(function))
    (tmp_path / "a.py").write_text(text)
    assert "a.py:1: total: " in capped(tmp_path, "summarize", "--no-memory", "a.py:1")
    with (tmp_path / "a.py").open("a") as file:
        file.truncate(4 * MEMORY)
    assert "larger than 5 MB" in capped(tmp_path, "summarize", "a.py", status=2)


@pytest.mark.parametrize(
    ("name", "nest", "deepest"),
    [
        ("a.js", lambda depth: "function f(a) {\n" * depth + "}\n" * depth, DEPTH),
        ("a.java", lambda depth: "public class A {\n" * depth + "}\n" * depth, DEPTH),
        ("a.ts", lambda depth: "function f(" + "{a:\n" * depth + "a" + "}\n" * depth + ") {}", DEPTH),
        ("a.py", lambda depth: "".join(" " * each + "def f(a):\n" for each in range(depth)) + " " * depth + "a", 249),
    ],
    ids=["functions", "classes", "patterns", "indents"],
)  # fmt: skip
def test_nesting(tmp_path, name, nest, deepest):
    repository = Repository(tmp_path)
    repository.stage({name: nest(deepest)})
    assert "Coverage: 0.0%" in capped(tmp_path, "document", "--check", name, status=1)
    assert "+++" in capped(tmp_path, "document", f"{name}:{deepest}")
    assert "nested" not in capped(tmp_path, "pr", "--no-reviewers")
    repository.stage({name: nest(deepest + 50)})
    assert "nested too deeply" in capped(tmp_path, "document", name, status=2)


def test_a_type_with_thousands_of_members(tmp_path):
    members = {
        "a.rb": ("class A\n", "  # Do.\n  # @param a it\n  def f{}(a)\n    g(a)\n  end\n", "end\n"),
        "a.rs": ("impl T for A {\n", "    /// Do.\n    fn f{}(a: u8) {{ g(a) }}\n", "}\n"),
    }
    for name, (start, member, end) in members.items():
        (tmp_path / name).write_text(start + "".join(map(member.format, range(4000))) + end)
    assert "8000 of 8001" in capped(tmp_path, "document", "--check", ".", status=1)


def test_doc_comments_whose_markup_never_closes(tmp_path):
    def endless(piece):
        return piece * ((MAX_COMMENT_BYTES - 100) // len(piece))

    files = {
        "a.js": f"/** Do.\n@param [{endless('a')} */\nfunction f(a) {{}}\n",
        "a.java": f"/** Do.\n{endless('<pre')} */\nclass A {{}}\n",
        "a.cs": f"/// Do. {endless('<param>')}\nclass A {{}}\n",
        "a.py": f'def f():\n    """Do.\n\n    Returns\n    ---\n    a{endless(" ")}b\n    """\n    return 1\n',
    }
    for name, text in files.items():
        (tmp_path / name).write_text("\n" * 200 + text)
    assert "4 of 4" in capped(tmp_path, "document", "--check", ".")


def test_commits_of_a_branch_and_its_template(tmp_path):
    repository = Repository(tmp_path)
    template = "Fixes #" + " " * (templates.MAX_BYTES // 2) + "!\n" + "`" * (templates.MAX_BYTES // 2 - 20)
    repository.commit("Start", {"pull_request_template.md": template})
    body = ("The widget keeps its place in the grid. " * commits.MAX_MESSAGE)[: commits.MAX_MESSAGE]
    messages = [f"Port widget {number}\n\n{body}" for number in range(commits.MAX_COMMITS + 100)]
    import_commits(repository, messages, "topic", "main^0")
    draft = capped(tmp_path, "pr", "--head", "topic", "--no-reviewers")
    assert "100 of 600 commits" in draft and "over 20,000 characters" in draft and template[-100:] in draft


def test_commits_of_a_history(tmp_path):
    repository = Repository(tmp_path, "topic", bare=True)
    import_commits(repository, ["Fix\n\nReviewed-by: Bob <bob@example.com>"] * (history.MAX_COMMITS + 100), "main")
    import_commits(repository, ["Change it"], "topic", "main^0")
    assert "1. Bob" in capped(tmp_path, "reviewers")
    with (tmp_path / "history.jsonl").open("w") as file:
        file.truncate(16 * history_file.MAX_BYTES)
    assert "more than 256 MB" in capped(tmp_path, "reviewers", "--history", "history.jsonl", status=2)


@pytest.mark.parametrize("piece", ["[", "<div>", "> ", "*a ", "_"])
def test_post_length(tmp_path, piece):
    (tmp_path / "body.md").write_text(piece * (100 * BODY_CHARACTERS))
    answer = capped(tmp_path, "tags", "--json", "--title", "Merge two pandas dataframes", "--body-file", "body.md")
    assert "pandas" in [tag["name"] for tag in json.loads(answer)["tags"]]


def test_a_store_of_the_cache_drops_its_oldest_entries(tmp_path, monkeypatch):
    monkeypatch.setenv("GLOSS_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "SIZE_LIMIT", 2**22)
    store, value = cache.Cache("index"), random.Random(0).randbytes(2**15)
    for key in range(1000):
        store.set(str(key), value)
    assert (store.get("0"), store.get("999")) == (None, value)
    assert cache.cache_size() < 3 * cache.SIZE_LIMIT  # SQLite's log adds a few megabytes
