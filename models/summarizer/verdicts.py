"""Model-labelled verdicts on the summariser's sentences: `true`, `false`, or `opposite` of what the code does."""

import json
from pathlib import Path

import click

from gloss.cache import digest
from models.summarizer.examples import Example, read_labels

VERDICTS = Path(__file__).with_name("verdicts.tsv")

unjudged_option = click.option(
    "--unjudged",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write each sentence that verdicts.tsv lacks here, with its key and its code.",
)


class Verdicts:
    def __init__(self) -> None:
        self._known = read_labels(VERDICTS)
        self._unjudged: dict[str, dict[str, str]] = {}

    def on(self, example: Example, sentence: str) -> str | None:
        key, subject = digest(example.fingerprint, sentence)[:12], example.subject
        if key not in self._known:
            about = {"language": subject.language, "owner": subject.owner, "code": subject.code}
            self._unjudged[key] = {"key": key, **about, "author": example.summary, "sentence": sentence}
        return self._known.get(key)

    def write_unjudged(self, path: Path | None) -> None:
        if path:
            path.write_text("".join(f"{json.dumps(each)}\n" for each in self._unjudged.values()), encoding="utf-8")
