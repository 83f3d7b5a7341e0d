"""Writing an answer token by token."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from gloss.summaries.evidence import Draft
from gloss.summaries.inputs import SUMMARY, Inputs, prompt
from gloss.summaries.model import Model
from gloss.summaries.spelling import Identifiers, Mark, Tokens

MAX_TOKENS = 40
MAX_GUESS = 5
NAMESAKE_MARGIN = 0.2  # in the mean logarithm of a token's chance
_OPENERS = (Mark.NAME, Mark.CAPITAL_NAME)
_NEVER_WRITTEN = [Mark.PAD, Mark.UNKNOWN, *range(Mark.NAME_END, len(Mark))]


def write(model: Model, inputs: Inputs, questions: Sequence[str]) -> list[Draft]:
    encoded = model.encode(inputs)
    return [_write(model, inputs, encoded, question) for question in questions]


def _write(model: Model, inputs: Inputs, encoded: list[np.ndarray], question: str) -> Draft:
    """Take the likeliest token each time. One pass also checks a guess at the next few, which costs little more."""
    asked = prompt(model.vocabulary, question)
    usable = question == SUMMARY and len(inputs.namesake) < MAX_TOKENS and Mark.UNKNOWN not in inputs.namesake
    namesake = guess = inputs.namesake if usable else []
    tokens: list[int] = []
    chances: list[float] = []
    namesake_chances: list[float] = []
    past, unread = None, list(asked)
    while len(tokens) < MAX_TOKENS and Mark.END not in tokens[-1:]:
        rows, present = model.decode(encoded, past, unread + guess)
        if namesake and not past:
            namesake_chances = [_log(row[token]) for row, token in zip(rows, [*namesake, Mark.END], strict=True)]
        for row, guessed in zip(rows[len(unread) - 1 :], [*guess, None], strict=True):
            token = _likeliest(row, tokens, inputs.identifiers)
            tokens.append(token)
            chances.append(_log(row[token]))
            if token != guessed or token == Mark.END:
                break
        past, unread = [each[:, :, : len(asked) + len(tokens) - 1] for each in present], tokens[-1:]
        guess = _guess(tokens, inputs) if question == SUMMARY else []
    # Token by token, the model can leave a sentence that it would prefer as a whole.
    if namesake and fmean(namesake_chances) > fmean(chances) - NAMESAKE_MARGIN:
        tokens, chances = [*namesake, Mark.END], namesake_chances
    return Draft(model.vocabulary.decode(tokens, inputs.identifiers), chances, tokens[-1] == Mark.END)


def _log(chance: float) -> float:
    return math.log(chance + 1e-9)


def _open_name(tokens: list[int]) -> Tokens:
    """Return the tokens of the identifier that is being written, if one is."""
    for at in range(len(tokens) - 1, -1, -1):
        if tokens[at] == Mark.NAME_END:
            break
        if tokens[at] in _OPENERS:
            return tuple(tokens[at:])
    return ()


def _likeliest(chances: np.ndarray, tokens: list[int], identifiers: Identifiers) -> int:
    """Choose the next token: within an identifier, one that spells a real one; elsewhere, one that starts no loop."""
    if name := _open_name(tokens):
        return max({each[len(name)] for each in identifiers if each[: len(name)] == name}, key=chances.__getitem__)
    allowed = chances.copy()
    loops = [tokens[at + 3] for at in range(len(tokens) - 3) if tokens[at : at + 3] == tokens[-3:]]
    unopenable = set(_OPENERS) - {each[0] for each in identifiers}
    allowed[[*_NEVER_WRITTEN, *loops, *unopenable, *(tokens[-1:] or [Mark.END])]] = -1
    return int(allowed.argmax())


def _guess(tokens: list[int], inputs: Inputs) -> list[int]:
    """Guess that the answer goes on as the inputs do after the same tokens: as a neighbour's summary, or a name."""
    if name := _open_name(tokens):
        return next(list(each[len(name) :]) for each in inputs.identifiers if each[: len(name)] == name)
    source, last = inputs.tokens, tokens[-2:]
    if len(last) == 2:
        for at in range(len(source) - 2):
            if source[at] == last[0] and source[at + 1] == last[1]:
                return source[at + 2 : at + 2 + MAX_GUESS]
    return []
