"""Writing an answer token by token."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from gloss.summaries.evidence import Draft
from gloss.summaries.guesses import guess
from gloss.summaries.inputs import SUMMARY, Inputs, prompt, verdict_tokens
from gloss.summaries.model import Model
from gloss.summaries.spelling import OPENERS, SPACE, Identifiers, Mark, Vocabulary, open_name
from gloss.syntax.source import shared_length

MAX_TOKENS = 40
NAMESAKE_MARGIN = 0.2  # in the mean logarithm of a token's chance
LEAST_STOP_CHANCE = 0.02
_OPENS_PHRASE = re.compile(rf",|{SPACE}(?:of|to|in|on|at|by|for|from|with|into|as|and|or|if|when|that|using|unless)")
_NEVER_WRITTEN = [Mark.PAD, Mark.UNKNOWN, *range(Mark.NAME_END, len(Mark))]


class _Sentence:
    """Tokens chosen greedily. A small model errs in its last phrase, so one less likely than a full stop is cut."""

    def __init__(self, vocabulary: Vocabulary, identifiers: Identifiers, cuts: bool) -> None:
        self.tokens: list[int] = []
        self.chances: list[float] = []
        self._pieces, self._identifiers, self._cuts = vocabulary.pieces, identifiers, cuts
        [self._stop] = vocabulary.split(".")
        self._could_stop: tuple[int, float] | None = None  # the last place, and a full stop's chance there

    def extend(self, row: np.ndarray) -> None:
        token = _likeliest(row, self.tokens, self._identifiers)
        opens_phrase = (
            _OPENS_PHRASE.fullmatch(self._pieces[token]) and len(self.tokens) > 1 and not open_name(self.tokens)
        )
        if self._cuts and opens_phrase and row[self._stop] > LEAST_STOP_CHANCE:
            self._could_stop = len(self.tokens), _log(row[self._stop])
        self.tokens.append(token)
        self.chances.append(_log(row[token]))
        if self._could_stop and token not in (self._stop, Mark.END):
            at, chance = self._could_stop
            if sum(self.chances[at:]) < chance:
                self.tokens[at:], self.chances[at:] = [self._stop, Mark.END], [chance, 0.0]


def write(model: Model, inputs: Inputs, questions: Sequence[str]) -> list[Draft]:
    encoded = model.encode(inputs)
    return [_write(model, inputs, encoded, question) for question in questions]


class _Decoder:
    """The chances after each beginning of an answer. One pass also reads a guess at the next few tokens."""

    def __init__(self, model: Model, encoded: list[np.ndarray], asked: Sequence[int]) -> None:
        self._model, self._encoded, self._asked = model, encoded, asked
        self._read: list[int] = []
        self._rows: list[np.ndarray] = []
        self._past: list[np.ndarray] = []

    def after(self, tokens: list[int], ahead: Callable[[], list[int]] = list) -> np.ndarray:
        wanted = [*self._asked, *tokens]
        known = shared_length(wanted, self._read)
        if known < len(wanted):
            self._read = wanted + ahead()
            past = [each[:, :, :known] for each in self._past]
            self._rows[known:], self._past = self._model.decode(self._encoded, past, self._read[known:])
        return self._rows[len(wanted) - 1]


def _write(model: Model, inputs: Inputs, encoded: list[np.ndarray], question: str) -> Draft:
    vocabulary, is_summary = model.vocabulary, question == SUMMARY
    decoder = _Decoder(model, encoded, prompt(vocabulary, question))

    def draft(tokens: list[int], chances: list[float]) -> Draft:
        finished = tokens[-1] == Mark.END
        yes, no = decoder.after(tokens)[list(verdict_tokens(vocabulary))] if is_summary and finished else (0, 0)
        return Draft(vocabulary.decode(tokens, inputs.identifiers), chances, finished, _log(yes) - _log(no))

    namesake = None
    if is_summary and 0 < len(inputs.namesake) < MAX_TOKENS and Mark.UNKNOWN not in inputs.namesake:
        whole = [*inputs.namesake, Mark.END]
        decoder.after(whole)
        namesake = draft(whole, [_log(decoder.after(whole[:at])[token]) for at, token in enumerate(whole)])
    sentence = _Sentence(vocabulary, inputs.identifiers, is_summary)
    tokens = sentence.tokens
    while len(tokens) < MAX_TOKENS and Mark.END not in tokens[-1:]:
        sentence.extend(decoder.after(tokens, lambda: guess(vocabulary, inputs, tokens) if is_summary else []))
    # Token by token, the model can leave a sentence that it would prefer as a whole.
    if namesake and _mean(namesake.chances) > _mean(sentence.chances) - NAMESAKE_MARGIN:
        return namesake
    return draft(tokens, sentence.chances)


def _mean(chances: list[float]) -> float:
    return sum(chances) / len(chances)


def _log(chance: float) -> float:
    return math.log(chance + 1e-9)


def _likeliest(chances: np.ndarray, tokens: list[int], identifiers: Identifiers) -> int:
    """Choose the next token: within an identifier, one that spells a real one; elsewhere, one that starts no loop."""
    if name := open_name(tokens):
        return max({each[len(name)] for each in identifiers if each[: len(name)] == name}, key=chances.__getitem__)
    allowed = chances.copy()
    loops = [tokens[at + 3] for at in range(len(tokens) - 3) if tokens[at : at + 3] == tokens[-3:]]
    unopenable = set(OPENERS) - {each[0] for each in identifiers}
    allowed[[*_NEVER_WRITTEN, *loops, *unopenable, *(tokens[-1:] or [Mark.END])]] = -1
    return int(allowed.argmax())
