"""How the cost of each command grows when its input is ten times as large."""

import gc
import json
import os
import random
import re
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir
from datetime import UTC, datetime
from functools import cache, partial
from itertools import cycle, islice
from multiprocessing import active_children
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from xml.sax.saxutils import quoteattr

from click.testing import CliRunner

from benchmarks import inputs, table
from gloss.cli import main

GOAL = 12  # ten, and the noise of one run
YEARS = 8 * 365 * 86400

Commit = tuple[int, str, str, dict[str, str]]  # time, author, message and files


@cache
def _methods() -> list[str]:
    return [f"    {each.code}" for each in inputs.undocumented(inputs.LIBRARY / "asyncio", 60) if each.column == 8][:20]


def code(count: int, salt: str) -> str:
    """Return a class of real methods, over and over. Their names differ, so none is in the cache."""
    named = (re.sub(r"(?<=def )\w+", rf"\g<0>_{salt}{at}", each, count=1) for at, each in enumerate(cycle(_methods())))
    return "class Loop:\n" + "\n\n".join(islice(named, count)) + "\n"


def one_file(count: int, *command: str) -> list[str]:
    Path("loop.py").write_text(code(count, Path.cwd().name))
    return [*command, "loop.py"]


def project(count: int, *command: str) -> list[str]:
    documented = (inputs.LIBRARY / "asyncio/locks.py").read_text()
    for number in range(count):
        Path(f"m{number}.py").write_text(f"# {Path.cwd()} {number}\n{documented}")
    return one_file(1, *command)


def repository(base: Iterable[Commit], branch: Iterable[Commit]) -> None:
    stream = []
    for name, commits in (("main", base), ("topic", branch)):
        stream += ["reset refs/heads/topic", "from refs/heads/main"] if name == "topic" else []
        for when, author, message, files in commits:
            stream += [f"commit refs/heads/{name}", f"committer {author} <{author}@example.com> {when} +0000"]
            stream += [f"data <<END\n{message}\nEND"]
            stream += [f"M 644 inline {path}\ndata <<END\n{text}\nEND" for path, text in files.items()]
    subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch=topic"], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], input="\n".join([*stream, ""]).encode(), check=True)


def pull_request(commits: int, methods: int = 40) -> list[str]:
    """Each commit edits every method of a file of its own."""
    files = {f"m{number}.py": code(methods, f"m{number}") for number in range(commits)}
    edits = [
        (1, "dev", f"Rename the receiver in {path}\n\nIt was unclear.", {path: text.replace("self", "loop")})
        for path, text in files.items()
    ]
    repository([(0, "dev", "Start", files)], edits)
    return ["pr", "--no-reviewers"]


def changes(count: int) -> Iterator[tuple[int, list[str], list[str]]]:
    """Yield each change's time, people (the author first) and files, in a tree that keeps its size."""
    rng, now = random.Random(0), int(time.time())
    paths = [f"src/p{number % 7}/m{number % 29}/f{number}.py" for number in range(2000)]
    for index in range(count):
        people = [f"dev{int(count / 15 * rng.random() ** 4)}" for _ in range(rng.randint(2, 6))]
        yield now - YEARS + YEARS * index // count, people, rng.sample(paths, rng.randint(1, 7)) if index else paths


def git_history(count: int) -> list[str]:
    *base, last = (
        (when, author, f"Fix {files[0]}\n\nReviewed-by: {other} <{other}@example.com>", dict.fromkeys(files, str(when)))
        for when, (author, other, *_), files in changes(count + 1)
    )
    repository(base, [last])
    return ["reviewers"]


def history_file(count: int) -> list[str]:
    def iso(seconds: int) -> str:
        return datetime.fromtimestamp(seconds, UTC).isoformat()

    with Path("history.jsonl").open("w") as file:
        for when, (author, *others), files in changes(count):
            reviews = [{"reviewer": who, "first_response_at": iso(when + 9000 * n)} for n, who in enumerate(others, 1)]
            record = {"author": author, "created_at": iso(when), "title": f"Fix {files[0]}", "files": files}
            print(json.dumps(record | {"reviews": reviews}), file=file)
    return [*git_history(20), "--history", file.name]


def post(characters: int) -> list[str]:
    Path("body.md").write_text((inputs.QUESTION["body"] + "\n\n") * (characters // len(inputs.QUESTION["body"])))
    return ["tags", "--title", inputs.QUESTION["title"], "--body-file", "body.md"]


def dump(count: int) -> list[str]:
    title, body = (quoteattr(inputs.QUESTION[part]) for part in ("title", "body"))
    rows = (f'<row Id="{number}" PostTypeId="1" Title={title} Body={body} />' for number in range(count))
    Path("Posts.xml").write_text(f"<posts>{''.join(rows)}</posts>")
    return ["index", "Posts.xml", "--site", "example.com"]


# What is timed, its usual size, and a function that writes an input of a size and returns the command.
CASES: list[tuple[str, int, Callable[[int], list[str]]]] = [
    ("`summarize`, {} methods in a file", 20, lambda size: one_file(size, "summarize")),
    ("`summarize`, indexing {} files", 20, lambda size: project(size, "summarize")),
    ("`document`, {} methods in a file", 20, lambda size: one_file(size, "document", "--all")),
    ("`document --check`, {} methods in a file", 1200, lambda size: one_file(size, "document", "--check")),
    ("`document --check`, in a project of {} files", 20, lambda size: project(size, "document", "--check")),
    ("`pr`, {} commits and files", 8, pull_request),
    ("`pr`, {} changed methods in a file", 160, partial(pull_request, 1)),
    ("`reviewers`, first read of {} commits", 3000, git_history),
    ("`reviewers`, first read of {} pull requests", 2000, history_file),
    ("`tags`, {} characters", 3000, post),
    ("`index`, {} posts", 200, dump),
]


def cpu_milliseconds(folder: Path, write: Callable[[int], list[str]], size: int) -> float:
    def used() -> float:
        while active_children():  # a process's time counts once it has ended
            time.sleep(0.01)
        return time.process_time() + sum(os.times()[2:4])

    with chdir(mkdtemp(dir=folder)):
        command = write(size)
        gc.collect()
        began = used()
        result = CliRunner().invoke(main, command, catch_exceptions=False)
        took = 1000 * (used() - began)
    if result.exit_code > ("--check" in command):
        raise RuntimeError(result.output)
    return took


def rows(folder: Path) -> Iterator[str]:
    """The commands run in this process, after one run that loads their code, so that start-up hides no growth."""
    os.environ["GLOSS_CACHE_DIR"] = mkdtemp(dir=folder)
    for what, size, write in CASES:
        _, usual, large = (cpu_milliseconds(folder, write, each) for each in (size // 4, size, 10 * size))
        yield table.within(what.format(f"{10 * size:,}"), large, "a tenth of that", usual, GOAL)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for line in rows(Path(scratch)):
            print(line)
