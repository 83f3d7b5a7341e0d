"""How far to trust an answer, and whether it is worth showing."""

import json
import math
import operator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gloss.summaries.evidence import Draft, Evidence
from gloss.summaries.inputs import SUMMARY
from gloss.syntax.words import FUNCTION_WORDS, split_identifier, words_of

_SAYS_NOTHING = FUNCTION_WORDS | {"get", "gets", "check", "checks", "reports", "indicating", "class"}


class Answer(NamedTuple):
    text: str
    confidence: float  # a summary's chance of saying nothing false; a description's of being close to the author's
    confident: bool


@dataclass(frozen=True)
class Scale:
    weights: list[float]  # of a logistic regression on the signals, or on the first of them
    threshold: float

    def confidence(self, evidence: Evidence) -> float:
        score = sum(map(operator.mul, self.weights, evidence.signals))
        return round((1 + math.tanh(score / 2)) / 2, 3)


@dataclass(frozen=True)
class Calibration:
    summary: Scale
    description: Scale

    @classmethod
    def load(cls, folder: Path) -> "Calibration":
        scales = json.loads((folder / "calibration.json").read_bytes())
        return cls(Scale(**scales["summary"]), Scale(**scales["description"]))

    def answer(self, question: str, draft: Draft, evidence: Evidence) -> Answer:
        scale = self.summary if question == SUMMARY else self.description
        confidence = scale.confidence(evidence)
        return Answer(draft.text, confidence, confidence >= scale.threshold and not evidence.flawed)


def is_worth_showing(answer: Answer, name: str) -> bool:
    """Whether a summary is confident, and has a word that the name does not."""
    stems = {word.removesuffix("s")[:5] for word in split_identifier(name)}
    return answer.confident and any(
        word not in _SAYS_NOTHING and not stems & {word.removesuffix(ending)[:5] for ending in ("s", "es")}
        for word in words_of(answer.text)
    )
