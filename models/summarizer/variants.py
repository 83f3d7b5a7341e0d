"""The shipped design, and the ablations that each leave out or change one part of it."""

from dataclasses import dataclass

from gloss.summaries.api_docs import API_DOCS, MAX_CALLS, best_docs
from gloss.summaries.subject import Note
from models.summarizer.examples import Example


@dataclass(frozen=True)
class Variant:
    fourier_layers: int = 0
    syntax_stages: int = 2
    copies: bool = True
    api_docs: int = API_DOCS
    sorts_apis: bool = True
    memory: bool = True
    warm_start: bool = True

    def apis(self, example: Example, called: list[Note]) -> list[Note]:
        return (best_docs(example.subject.name, called, len(called)) if self.sorts_apis else called)[: self.api_docs]

    def notes(self, example: Example, memory: bool) -> tuple[list[Note], list[Note]]:
        """Return the neighbours and API docs that Gloss would give. Without memory, those of libraries alone."""
        neighbours = example.neighbours if memory and self.memory else []
        return neighbours, self.apis(example, example.apis if memory else example.library_apis)


SHIPPED = Variant()
ABLATIONS = {
    "shipped": SHIPPED,
    "no-syntax": Variant(syntax_stages=0),
    "no-second-stage": Variant(syntax_stages=1),
    "no-api-docs": Variant(api_docs=0),
    "all-api-docs": Variant(api_docs=MAX_CALLS),
    "unsorted-api-docs": Variant(sorts_apis=False),
    "4-fourier-layers": Variant(fourier_layers=4),
    "6-fourier-layers": Variant(fourier_layers=6),
    "no-copy": Variant(copies=False),
    "no-memory": Variant(memory=False),
    "no-warm-start": Variant(warm_start=False),
}
