"""What speaks for and against a sentence: the model's own chances, and how its words compare with the inputs."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gloss.summaries.inputs import stale_words
from gloss.summaries.opposites import contradicts, is_other_accessor
from gloss.summaries.subject import Note, Subject
from gloss.syntax.words import FUNCTION_WORDS, split_identifier, words_of

_NAMED = re.compile(r"(?<=\s)[A-Z]\w+|\w*[\d_]\w*")
_STAMMER = re.compile(r"(?i)\b(\w+(?: \w+){0,3}),? (?:and |or )?(?:the |an? )?\1\b")
_HANGS = re.compile(r"\b(?:a|an|the|and|or|if|is|that|which)\.$")
_CONDITIONS = frozenset(("if", "unless", "when", "whether", "or", "not"))


class Draft(NamedTuple):
    text: str
    chances: list[float]  # the logarithm of each token's
    finished: bool
    verdict: float = 0.0  # the logarithm of the odds that the model gives its own summary of being true


class Evidence(NamedTuple):
    signals: list[float]  # a new one goes last, since users' calibrations hold a weight for each by position
    flawed: bool


def evidence_of(
    draft: Draft, subject: Subject, neighbours: Sequence[Note], apis: Sequence[Note], is_summary: bool = True
) -> Evidence:
    said = words_of(draft.text)
    code = f"{subject.language} {subject.owner} {subject.code}"
    notes = " ".join(note.summary for note in (*neighbours, *apis))
    flawed = _is_flawed(draft, subject.name, f"{code} {notes}") or (
        is_summary and _is_reversed(draft.text, subject, neighbours)
    )
    content, name = _stems(said[1:]), [word[:4] for word in split_identifier(subject.name)]
    code_words = words_of(code)
    code_stems, note_stems = _stems(code_words), _stems(words_of(notes))
    in_code, in_notes = set(code_stems), set(note_stems)
    pairs = {*pairwise(code_stems), *pairwise(note_stems)}
    unsaid = sum(not any(word.startswith(stem) for word in said) for stem in name)
    repeated = len(content) - len(set(content))
    of_others = set(_stems([word for note in neighbours for word in split_identifier(note.name)])) - set(name)
    seen, chance = set(code_words), sum(draft.chances)
    stale = {word for words in stale_words(neighbours, seen, seen) for word in words} - FUNCTION_WORDS
    copied = [note.name == subject.name for note in neighbours if note.summary == draft.text]
    signals = [
        1.0,
        chance / len(draft.chances),
        min(draft.chances),
        math.log(len(draft.chances)),
        sum(stem in in_code for stem in content) / max(len(content), 1),
        (len(name) - unsaid) / max(len(name), 1),
        repeated / max(len(content), 1),
        bool(neighbours),
        neighbours[0].similarity if neighbours else 0.0,
        flawed,
        chance,
        draft.chances[0],
        sum(stem not in in_code and stem not in in_notes for stem in content),
        sum(stem not in in_code and stem in in_notes for stem in content),
        sum(pair not in pairs and pair[::-1] not in pairs for pair in pairwise(content)),
        len(of_others.intersection(content)),
        unsaid,
        repeated,
        any(copied),
        bool(copied) and not any(copied),
        len(_CONDITIONS.intersection(said)),
        bool(said and name) and said[0].startswith(name[0]),
        math.log(len(code_stems) + 1),
        len(stale.intersection(said[1:])),
        math.log(0.1 + abs(chance)),
        chance * bool(neighbours),
        draft.verdict,
    ]
    return Evidence([float(signal) for signal in signals], flawed)


def _stems(words: Sequence[str]) -> list[str]:
    return [word[:4] for word in words if word not in FUNCTION_WORDS]


def _is_reversed(sentence: str, subject: Subject, neighbours: Sequence[Note]) -> bool:
    is_overload = any(note.name == subject.name for note in neighbours)
    return contradicts(sentence, subject.name) or (
        is_overload and is_other_accessor(sentence, subject.name, subject.code)
    )


def _is_flawed(draft: Draft, name: str, told: str) -> bool:
    """Whether a sentence breaks off, is just the name, repeats itself or names something that it was not told."""
    text, said = draft.text, words_of(draft.text)
    if not (draft.finished and len(said) > 1 and text.endswith(".")) or tuple(said) == split_identifier(name):
        return True
    if text.count("(") != text.count(")") or text.count('"') % 2 or _STAMMER.search(text) or _HANGS.search(text):
        return True
    if named := split_identifier(" ".join(_NAMED.findall(text))):
        known = {
            word.removesuffix("s") for word in (*words_of(told), *re.findall(r"\d+", told), *FUNCTION_WORDS, *"01")
        }
        return any(word.removesuffix("s") not in known for word in named)
    return False
