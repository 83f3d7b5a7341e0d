"""Putting a held-out example to exported weights, as Gloss would."""

from collections.abc import Sequence

from gloss.summaries.confidence import Answer
from gloss.summaries.decoding import write
from gloss.summaries.evidence import Draft, Evidence, evidence_of
from gloss.summaries.inputs import SUMMARY, encode
from gloss.summaries.model import Model
from models.summarizer.examples import Example
from models.summarizer.variants import SHIPPED, Variant

MODES = {"without memory": False, "with memory": True}


def ask(
    model: Model, example: Example, memory: bool, questions: Sequence[str], variant: Variant = SHIPPED
) -> list[tuple[Draft, Evidence]]:
    notes = variant.notes(example, memory)
    drafts = write(model, encode(model.vocabulary, example.subject, *notes), questions)
    return [
        (draft, evidence_of(draft, example.subject, *notes, question == SUMMARY))
        for question, draft in zip(questions, drafts, strict=True)
    ]


def summarize(model: Model, example: Example, memory: bool, variant: Variant = SHIPPED) -> Answer:
    return model.calibration.answer(SUMMARY, *ask(model, example, memory, [SUMMARY], variant)[0])
