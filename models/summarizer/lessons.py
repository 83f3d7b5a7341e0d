"""What training draws: which examples, with which of their inputs, and whose sentence to learn."""

import random
from collections.abc import Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

from gloss.summaries.inputs import SUMMARY, Inputs, encode, prompt, verdict_tokens
from gloss.summaries.spelling import Mark, Vocabulary
from gloss.summaries.subject import Note
from gloss.syntax.words import words_of
from models.summarizer.cleaning import informative, is_explained
from models.summarizer.examples import UNDOCUMENTED, Example, parse_example, read_projects
from models.summarizer.labelled import Corrected, Distilled, labelled
from models.summarizer.scores import rouge_l
from models.summarizer.twins import made_up_opposite
from models.summarizer.variants import Variant

MOST_TRIES = 5000
MAX_ANSWER_TOKENS = 36
MAX_WRITTEN_TOKENS = 56
# Users bring projects with no doc comments, or few, and machines with no library sources.
NO_FAR_AND_NEAR_MEMORY = (0.3, 0.07, 0.63)
NO_FAR_AND_NEAR_MEMORY_DISTILLED = (0.55, 0.1, 0.35)
WITHOUT_APIS = 0.6
WITH_OPPOSITE = 0.15  # of the examples with memory whose names have an opposite
FITTING_ROUGE, FITTING_SIMILARITY = 50.0, 0.5


class Lesson(NamedTuple):
    inputs: Inputs
    written: list[tuple[int, int, int]]  # a token, its question, and the token wanted after it (negated: unwanted)


def lesson_of(
    vocabulary: Vocabulary, example: Example, neighbours: Sequence[Note], apis: Sequence[Note], answers: dict[str, str]
) -> Lesson:
    """Pair an example's inputs with each answer that fits and names only what those inputs name."""
    inputs = encode(vocabulary, example.subject, neighbours, apis)
    written: list[tuple[int, int, int]] = []
    for index, (question, answer) in enumerate(answers.items(), 1):
        asked, tokens = prompt(vocabulary, question), vocabulary.encode(answer)
        fits = len(tokens) <= MAX_ANSWER_TOKENS and len(written) + len(asked) + len(tokens) <= MAX_WRITTEN_TOKENS
        if fits and vocabulary.identifiers([answer]).keys() <= inputs.identifiers.keys():
            wanted = [*[Mark.PAD] * (len(asked) - 1), *tokens, Mark.END]
            written += [(token, index, after) for token, after in zip([*asked, *tokens], wanted, strict=True)]
    return Lesson(inputs, written)


def corrected_lesson(vocabulary: Vocabulary, corrected: Corrected, variant: Variant) -> Lesson:
    """Teach a true sentence, and against the word where a false one leaves it. A verdict follows each."""
    example, memory, true, false = corrected
    lesson = lesson_of(vocabulary, example, *variant.notes(example, memory), {SUMMARY: true})
    yes, no = verdict_tokens(vocabulary)
    right, wrong = [wanted for *_, wanted in lesson.written], [*vocabulary.encode(false), Mark.END]
    if right:
        lesson.written.append((Mark.END, 1, yes))
    if right and false and wrong != right and len(wrong) <= MAX_ANSWER_TOKENS:
        first = next(at for at, pair in enumerate(zip(right, wrong, strict=False)) if pair[0] != pair[1])
        wanted = [-token if at == first else Mark.PAD for at, token in enumerate(wrong)]
        lesson.written.extend(zip([Mark.SUMMARY, *wrong], [2] * (len(wrong) + 1), [*wanted, no], strict=True))
    return lesson


class Lessons:
    def __init__(self, corpus: Path, vocabulary: Vocabulary, variant: Variant, labelled_share: float) -> None:
        self._projects = read_projects(corpus, "train")
        # Many styles teach more than one large project's.
        self._weights = list(accumulate(len(lines) ** 0.5 for lines in self._projects))
        lines = chain(*self._projects, *read_projects(corpus, f"train{UNDOCUMENTED}", required=False))
        self._labelled = labelled(map(parse_example, lines)) if labelled_share else []
        self._labelled_share = labelled_share if self._labelled else 0.0
        self._undrawn: list[Distilled | Corrected] = []  # they are few, so none comes twice before all have come once
        self._vocabulary = vocabulary
        self._variant = variant

    def draw(self, chance: random.Random) -> Lesson:
        source = self._from_labels if chance.random() < self._labelled_share else self._from_author
        for _ in range(MOST_TRIES):
            lesson = source(chance)
            if lesson and lesson.written and lesson.written[0][0] == Mark.SUMMARY:
                return lesson
        raise SystemExit("hardly any of these summaries uses its code's words, so there is nothing to learn from")

    def _from_author(self, chance: random.Random) -> Lesson | None:
        example = parse_example(chance.choice(chance.choices(self._projects, cum_weights=self._weights)[0]))
        neighbours, apis = self._notes(example, NO_FAR_AND_NEAR_MEMORY, chance)
        told = " ".join([example.subject.owner, example.subject.code, *(note.summary for note in (*neighbours, *apis))])
        if not is_explained(example.summary, words_of(told)):
            return None
        if neighbours and chance.random() < WITH_OPPOSITE and (opposite := made_up_opposite(example, chance)):
            neighbours = [opposite, *neighbours[:-1]]
        return self._lesson(example, neighbours, apis, example.summary, chance)

    def _from_labels(self, chance: random.Random) -> Lesson:
        self._undrawn = self._undrawn or chance.sample(self._labelled, len(self._labelled))
        drawn = self._undrawn.pop()
        if isinstance(drawn, Corrected):
            return corrected_lesson(self._vocabulary, drawn, self._variant)
        # A distilled sentence ignores the neighbours, so it is only shown beside those that should be ignored.
        example, summary = drawn
        neighbours, apis = self._notes(example, NO_FAR_AND_NEAR_MEMORY_DISTILLED, chance)
        fits = any(_fits(note, example) for note in neighbours)
        return self._lesson(example, [] if fits else neighbours, apis, summary, chance)

    def _notes(self, example: Example, shares: Sequence[float], chance: random.Random) -> tuple[list[Note], list[Note]]:
        [neighbours] = chance.choices([[], example.far_neighbours, example.neighbours], shares)
        apis = [] if chance.random() < WITHOUT_APIS else self._variant.apis(example, example.apis)
        return neighbours if self._variant.memory else [], apis

    def _lesson(
        self, example: Example, neighbours: list[Note], apis: list[Note], summary: str, chance: random.Random
    ) -> Lesson:
        descriptions = informative(example.descriptions)
        descriptions = chance.sample(descriptions, min(3, len(descriptions)))
        return lesson_of(self._vocabulary, example, neighbours, apis, {SUMMARY: summary, **dict(descriptions)})


def _fits(note: Note, example: Example) -> bool:
    if example.summary:
        return rouge_l(note.summary, example.summary) >= FITTING_ROUGE
    return note.name == example.subject.name or note.similarity >= FITTING_SIMILARITY
