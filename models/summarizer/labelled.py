"""Training examples with a large model's label: its own summary of the code, or its correction of the summariser's."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gloss.docstrings.mood import in_mood
from models.summarizer.examples import Example, read_labels

DISTILLED = Path(__file__).with_name("distilled.tsv")
CORRECTIONS = Path(__file__).with_name("corrections.tsv")
CORRECTION_WEIGHT = 2  # it is drawn this many times as often as a distilled summary
IMPERATIVE = ("python", "c")  # whose authors mostly write "Return", where the others write "Returns"


class Distilled(NamedTuple):
    example: Example
    summary: str


class Corrected(NamedTuple):
    example: Example
    memory: bool
    true: str
    false: str  # empty if the summariser's sentence was true


def labelled(examples: Iterable[Example]) -> list[Distilled | Corrected]:
    summaries, corrections = read_labels(DISTILLED), read_labels(CORRECTIONS)
    found: list[Distilled | Corrected] = []
    for example in examples:
        key = example.fingerprint
        if summary := summaries.get(key):
            imperative = example.is_function and example.subject.language in IMPERATIVE
            found.append(Distilled(example, in_mood(summary, True) if imperative else summary))
        if key in corrections:
            memory, written, correction = corrections[key].split("\t")
            copies = {str(rank): note.summary for rank, note in enumerate(example.neighbours)}
            if written := copies.get(written, "") if written.isdigit() else written:
                corrected = Corrected(example, memory == "1", correction or written, correction and written)
                found += [corrected] * CORRECTION_WEIGHT
    return found
