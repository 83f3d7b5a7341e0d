"""The corpus's records, and reading them back."""

import json
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gloss.cache import digest
from gloss.summaries.subject import Note, Subject
from gloss.syntax.words import words_of

UNDOCUMENTED = "-undocumented"  # after a split's name, for its sample of definitions that have no doc comment


@dataclass(frozen=True)
class Example:
    project: str
    subject: Subject
    summary: str
    descriptions: dict[str, str]
    neighbours: list[Note]
    far_neighbours: list[Note]
    apis: list[Note]  # every documented callee, in the order of the calls
    library_apis: list[Note]  # the same without the project's own docs; held-out splits only
    has_twin: bool  # another definition in the project has the same summary

    @property
    def is_function(self) -> bool:
        return self.subject.kind in ("function", "method", "constructor")

    @property
    def fingerprint(self) -> str:
        return digest(*words_of(self.subject.code))[:12]


def line_of(example: Example) -> str:
    return f"{json.dumps(example, default=vars, separators=(',', ':'))}\n"


def parse_example(line: bytes) -> Example:
    fields = json.loads(line)
    for name in ("neighbours", "far_neighbours", "apis", "library_apis"):
        fields[name] = [Note(**note) for note in fields[name]]
    return Example(**fields | {"subject": Subject(**fields["subject"])})


def read_projects(corpus: Path, split: str, required: bool = True) -> list[list[bytes]]:
    """Return each project's records, unparsed."""
    projects = [lines for path in sorted((corpus / split).glob("*.jsonl")) if (lines := path.read_bytes().splitlines())]
    if required and not projects:
        raise SystemExit(f"{corpus / split} holds no examples; build it with models.summarizer.corpus")
    return projects


def read_labels(path: Path) -> dict[str, str]:
    """Read a file whose lines are a key, a tab and a label."""
    return dict(line.split("\t", 1) for line in path.read_text(encoding="utf-8").splitlines())


def held_out_functions(
    corpus: Path, split: str, each_language: int, only: Callable[[Example], bool] | None = None
) -> list[Example]:
    """Return a fixed sample of functions, drawn evenly from each language's projects."""
    by_language: dict[str, list[tuple[int, Example]]] = defaultdict(list)
    for lines in read_projects(corpus, split):
        random.Random(0).shuffle(lines)
        examples = filter(only, map(parse_example, lines if only else lines[: 3 * each_language]))
        functions = [each for each in examples if each.is_function]
        for rank, example in enumerate(functions):
            by_language[example.subject.language].append((rank, example))
    return [
        example
        for _, ranked in sorted(by_language.items())
        for _, example in sorted(ranked, key=lambda pair: pair[0])[:each_language]
    ]
