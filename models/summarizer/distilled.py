"""Summaries that a large model wrote from the code alone. Unlike an author's, they say only what the code shows."""

from itertools import chain
from pathlib import Path

from gloss.docstrings.mood import in_mood
from models.summarizer.examples import UNDOCUMENTED, Example, parse_example, read_labels, read_projects

DISTILLED = Path(__file__).with_name("distilled.tsv")
IMPERATIVE = ("python", "c")  # whose authors mostly write "Return", where the others write "Returns"


def distilled_examples(corpus: Path, documented: list[list[bytes]]) -> list[tuple[Example, str]]:
    """Return each of the corpus's training examples that has such a summary, with it."""
    summaries = read_labels(DISTILLED)
    lines = chain(*documented, *read_projects(corpus, f"train{UNDOCUMENTED}", required=False))
    return [
        (each, in_mood(summary, True) if each.is_function and each.subject.language in IMPERATIVE else summary)
        for each in map(parse_example, lines)
        if (summary := summaries.get(each.fingerprint))
    ]
