"""Print the table of speed and memory: `make bench`. Run it on a machine that is otherwise idle."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median, mode, quantiles

import click
import psutil
from tree_sitter import Parser

from benchmarks import inputs
from benchmarks.client import EMPTY, GLOSS, Client
from benchmarks.peer import Peer
from benchmarks.table import HEADING, faster, row, within
from gloss.syntax.source import read_source


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


class Bench:
    def __init__(self, folder: Path, clone: Path | None) -> None:
        self.folder = folder
        branches = inputs.merged_branches(clone) if clone else inputs.own_branches()
        self.commands = {
            "gloss.draftPullRequest": branches,
            "gloss.recommendReviewers": branches,
            "gloss.suggestTags": [inputs.QUESTION] * 11,
        }
        self.small = inputs.copy_of(inputs.LIBRARY / "asyncio", folder / "small")
        self.functions = inputs.undocumented(self.small, 100)
        self.peer_times: list[float] = []

    def start(self, module: tuple[str, ...], root: Path, cache: Path | None = None) -> Client:
        return Client(module, root, cache or Path(tempfile.mkdtemp(dir=self.folder)))

    def warm(self, root: Path, cache: Path | None = None) -> Client:
        """Return a server that has indexed a project and has loaded its model."""
        client = self.start(GLOSS, root, cache)
        first = next(root.rglob("*.py"))
        client.open(first)
        client.wait_for_index()
        client.code_actions(first, 0, 0)
        client.wait_until_quiet()
        client.close(first)
        return client

    def new_summary(self, client: Client, function: inputs.Function) -> float:
        """Time a hover in a file that was just opened, before the server summarises anything ahead."""
        client.open(function.path)
        client.code_actions(function.path, 0, 0)  # as an editor does on opening; the file is parsed after it
        time.sleep(0.1)
        took = timed(partial(client.hover, *function[:3]))
        client.close(function.path)
        return took

    def summaries(self) -> Iterator[str]:
        peer, ours = Peer(), []
        with self.warm(self.small) as client:
            for function in self.functions:
                ours.append(self.new_summary(client, function))
                self.peer_times.append(timed(partial(peer.summarize, function.code)))
            yield faster("A new summary, median", median(ours), "LLM", median(self.peer_times), 20)
            slowest = [quantiles(times, n=20)[-1] for times in (ours, self.peer_times)]
            yield faster("A new summary, 95th percentile", slowest[0], "LLM", slowest[1], 20)
            for name, arguments in self.commands.items():
                took = median(timed(partial(client.command, name, argument)) for argument in arguments)
                yield faster(f"`{name}`", took, "LLM summary", median(self.peer_times), 30 if "Tags" in name else 5)
        environment = os.environ | {"GLOSS_CACHE_DIR": tempfile.mkdtemp(dir=self.folder)}
        began = time.perf_counter()
        command = [sys.executable, "-m", "gloss", "summarize", "--json", "."]
        count = subprocess.run(command, cwd=self.small, env=environment, check=True, capture_output=True).stdout.count(
            b"\n"
        )
        took = 1000 * (time.perf_counter() - began) / count
        yield faster(f"`gloss summarize`, for each of {count} definitions", took, "LLM", mean(self.peer_times), 30)

    def known(self) -> Iterator[str]:
        path = mode(each.path for each in self.functions)
        places = [each[:3] for each in self.functions if each.path == path]
        with self.warm(self.small) as ours, self.start(EMPTY, self.small) as empty:
            for client in (ours, empty):
                client.open(path)
            for _ in range(2):  # the second time, the file's libraries have been read
                for place in places:
                    ours.hover(*place)
                time.sleep(3)
            for what, request in (("A known summary", Client.hover), ("Listing code actions", Client.code_actions)):
                pairs = [[timed(partial(request, client, *place)) for client in (ours, empty)] for place in places * 50]
                yield within(
                    what, median(pair[0] for pair in pairs), "empty pygls", median(pair[1] for pair in pairs), 2
                )

    def starting(self) -> Iterator[str]:
        times: dict[str, list[float]] = {"empty": [], "initialize": [], "hover": []}
        for function in self.functions[:9]:
            for label, module in (("empty", EMPTY), ("initialize", GLOSS)):
                began = time.perf_counter()
                with self.start(module, self.small) as client:
                    times[label].append(1000 * (time.perf_counter() - began))
                    if module == GLOSS:
                        client.open(function.path)
                        client.hover(*function[:3])
                        times["hover"].append(1000 * (time.perf_counter() - began))
        empty = median(times["empty"])
        yield within("`initialize`", median(times["initialize"]), "empty pygls", empty, 1.3)
        yield within("Start to first hover, empty cache", median(times["hover"]), "empty pygls start", empty, 2)

    def editing(self) -> Iterator[str]:
        path = inputs.long_file(self.folder / "long")
        source, [function] = read_source(path), inputs.undocumented(path.parent, 1)
        with self.warm(path.parent) as client:
            client.open(path)
            client.hover(*function[:3])
            time.sleep(3)
            times = []
            for letter in "abcdefghijklmnopqrstuvwxyz":
                sending = timed(partial(client.replace, path, 0, 1, 2, letter))
                times.append(sending + timed(partial(client.hover, *function[:3])))
        parse = median(timed(lambda: Parser(source.language.grammar).parse(source.text)) for _ in range(9))
        yield faster(
            f"An edit, then a known hover, in {len(source.line_starts):,} lines",
            median(times),
            "a full parse",
            parse,
            1,
        )

    def indexing(self) -> Iterator[str]:
        large = inputs.million_lines(self.folder / "large")
        cache, lines = Path(tempfile.mkdtemp(dir=self.folder)), inputs.line_count(large)
        functions = [
            each._replace(path=large / inputs.LIBRARY.name / each.path.relative_to(self.small))
            for each in self.functions
        ]
        with self.start(GLOSS, large) as client:
            self.new_summary(client, functions[0])
            busy = [self.new_summary(client, each) for each in functions[1:40] if not client.indexed]
            client.wait_for_index()
            client.wait_until_quiet()
            idle = [self.new_summary(client, each) for each in functions[1:40]]
        yield within("A new summary while indexing", median(busy), "when idle", median(idle), 2)
        times = []
        for _ in range(2):
            with self.start(GLOSS, large, cache) as client:
                self.new_summary(
                    client, functions[0]._replace(path=inputs.long_file(self.folder / "long"))
                )  # loads the model
                client.open(functions[0].path)
                times.append(timed(client.wait_for_index))
        yield faster(f"Reopening {lines:,} indexed lines", times[1], "the first index", times[0], 20)
        with self.warm(large, cache) as client:
            yield from self._memory(client, functions, lines)

    def _memory(self, client: Client, functions: list[inputs.Function], lines: int) -> Iterator[str]:
        process, path = psutil.Process(client.process.pid), functions[0].path
        for name, arguments in self.commands.items():
            client.command(name, arguments[0])
        for function in functions[:40]:
            self.new_summary(client, function)
        client.open(path)
        sizes = []
        for edit in range(100_001):
            client.replace(path, 0, 0, edit % 2, " " * (1 - edit % 2))
            if edit % 100 == 0:
                client.hover(*functions[0][:3])
                sizes.append(process.memory_info().rss / 1e6)
        yield row(f"Memory, all models, {lines:,} lines", f"{max(sizes):.0f} MB", "", "", "400 MB", max(sizes) < 400)
        growth = sizes[-1] - sizes[10]
        yield row("Growth over 100,000 edits", f"{growth:+.0f} MB", "", "", "flat", growth < 10)
        client.wait_until_quiet()
        time.sleep(1)
        busy = process.cpu_percent(5)
        yield row("CPU when idle", f"{busy:.1f}%", "", "", "none", busy < 0.5)

    def scaling(self) -> Iterator[str]:
        # Apart, because each process that parses files imports the main module, and this one brings the peer.
        yield subprocess.check_output([sys.executable, "-m", "benchmarks.scaling"], text=True).rstrip()


PARTS = ("summaries", "known", "starting", "editing", "indexing", "scaling")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--clone",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Time pull requests and reviewers on this repository's last merges.",
)
def main(parts: tuple[str, ...], clone: Path | None) -> None:
    """Run some PARTS of the benchmark, or all."""
    compileall.compile_dir(inputs.CHECKOUT / "server", quiet=1)  # as installing does
    click.echo(HEADING)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), clone)
        for part in parts or PARTS:
            for line in getattr(bench, part)():
                click.echo(line)


if __name__ == "__main__":
    main()
