"""Near twins: functions whose nearest neighbour does the opposite, as `last` does to `first`."""

import random
import re

from gloss.summaries.opposites import CONTRASTS, contradicts
from gloss.summaries.subject import Note
from gloss.syntax.prose import capitalised
from gloss.syntax.words import split_identifier, words_of
from models.summarizer.examples import Example


def has_opposite(example: Example) -> bool:
    """Whether one of an example's neighbours has its name but for a word, and that word is the opposite."""
    name = example.subject.name
    return any(
        len({*split_identifier(note.name)} ^ {*split_identifier(name)}) <= 2
        and (contradicts(note.name, name) or contradicts(name, note.name))
        for note in example.neighbours
    )


def made_up_opposite(example: Example, chance: random.Random) -> Note | None:
    """Return the neighbour that the example's opposite would be. Copying it is wrong, and editing it is right."""
    name = split_identifier(example.subject.name)
    for pairs in chance.sample(CONTRASTS, len(CONTRASTS)):
        swaps = {one: other for pair in reversed(pairs) for one, other in (pair, pair[::-1])}
        if swaps.keys() & name and swaps.keys() & words_of(example.summary):
            swapped = "_".join(swaps.get(word, word) for word in name)
            return Note(example.subject.owner, swapped, _swap(example.summary, swaps), chance.uniform(0.45, 0.9))
    return None


def _swap(sentence: str, swaps: dict[str, str]) -> str:
    return capitalised(re.sub(r"^[A-Z][a-z]+\b|\b[a-z]+\b", lambda word: swaps.get(word[0].lower(), word[0]), sentence))
