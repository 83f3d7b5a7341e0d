"""Sentences as the model's tokens, and back.

Every word is lowercased, so that it has the same tokens in code and in prose and can be copied from one to the other.
Marks carry what that loses: a capital, a missing space, or that some words spell one identifier.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from pathlib import Path

from tokenizers.models import Unigram

from gloss.syntax.prose import capitalised
from gloss.syntax.words import IDENTIFIER, split_identifier

SPACE = "▁"  # opens a piece that opens a word
Tokens = tuple[int, ...]
Identifiers = Mapping[Tokens, str]  # each spelling by its tokens, marks included

_PART = re.compile(r"( ?)(\w+(?:'[a-z]{1,2}\b)?|\S)")
_HOLDS_NEXT = ("-", "/", "(", "[", f"{SPACE}(")  # pieces that no space follows


class Mark(IntEnum):
    """The first tokens of the vocabulary."""

    PAD = 0
    END = 1
    UNKNOWN = 2
    CAPITAL = 3
    UPPER = 4
    GLUE = 5
    NAME = 6
    CAPITAL_NAME = 7
    NAME_END = 8
    SUMMARY = 9  # this and the next two ask the three questions
    PARAMETER = 10
    RETURN = 11
    FIELD = 12
    API = 13
    NEIGHBOUR_0 = 14  # by rising similarity
    NEIGHBOUR_1 = 15
    NEIGHBOUR_2 = 16
    NEIGHBOUR_3 = 17
    NEIGHBOUR_4 = 18


OPENERS = (Mark.NAME, Mark.CAPITAL_NAME)


def open_name(tokens: list[int]) -> Tokens:
    """Return the tokens of the identifier that is being written, if one is."""
    for at in range(len(tokens) - 1, -1, -1):
        if tokens[at] == Mark.NAME_END:
            break
        if tokens[at] in OPENERS:
            return tuple(tokens[at:])
    return ()


def is_compound(word: str) -> bool:
    """Whether a word can only be an identifier, such as `maxRetries` or `max_retries`."""
    plain = word.islower() or word.istitle() or word.removesuffix("s").isupper() or word[1:].islower()
    return bool(IDENTIFIER.fullmatch(word) and split_identifier(word)) and ("_" in word or not plain)


class Vocabulary:
    def __init__(self, pieces: list[tuple[str, float]]) -> None:
        self.pieces = [piece for piece, _ in pieces]
        self._model = Unigram(pieces, Mark.UNKNOWN, False)
        self.split = lru_cache(maxsize=2**15)(self._split)

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        return cls([(piece, score) for piece, score in json.loads((folder / "vocabulary.json").read_bytes())])

    def _split(self, text: str) -> Tokens:
        text = text[:40].encode(errors="replace").decode()
        whole = self._model.token_to_id(text)
        return (whole,) if whole else tuple(token.id for token in self._model.tokenize(text))

    def word(self, word: str) -> Tokens:
        return self.split(SPACE + word)

    def words(self, identifier: str) -> Tokens:
        return tuple(token for word in split_identifier(identifier) for token in self.word(word))

    def name(self, identifier: str) -> Tokens:
        return Mark.CAPITAL_NAME if identifier[0].isupper() else Mark.NAME, *self.words(identifier), Mark.NAME_END

    def identifiers(self, texts: Iterable[str]) -> Identifiers:
        """Return the compound identifiers in some texts. Of two that differ only in style, the first stands."""
        found = dict.fromkeys(word for text in texts for word in IDENTIFIER.findall(text))
        return {self.name(word): word for word in reversed(found) if is_compound(word)}

    def parts(self, sentence: str) -> Iterator[tuple[str, Tokens]]:
        """Yield each word or symbol of a sentence with its tokens."""
        needs_space = False
        for index, (space, part) in enumerate(_PART.findall(sentence)):
            if not (part[0].isalnum() or part[0] == "_"):
                tokens = self.split(SPACE + part if space else part)
            else:
                glue = (Mark.GLUE,) if needs_space and not space else ()
                tokens = (*glue, *self._cased(part, opens=index == 0))
            needs_space = self.pieces[tokens[-1]] not in _HOLDS_NEXT
            yield part, tokens

    def _cased(self, part: str, opens: bool) -> Tokens:
        word, apostrophe, rest = part.partition("'")
        ending = self.split(apostrophe + rest) if rest else ()
        if is_compound(word):
            return *self.name(word), *ending
        if len(word) > 2 and word[-1] == "s" and word[:-1].isupper():
            return Mark.UPPER, *self.word(word[:-1].lower()), Mark.GLUE, *self.word("s"), *ending
        if len(word) > 1 and word.isupper():
            return Mark.UPPER, *self.word(word.lower()), *ending
        capital = (Mark.CAPITAL,) if word[0].isupper() and not opens else ()
        return *capital, *self.word(word.lower()), *ending

    def encode(self, sentence: str) -> list[int]:
        return [token for _, tokens in self.parts(sentence) for token in tokens]

    def decode(self, tokens: Iterable[int], identifiers: Identifiers) -> str:
        """Return the sentence. An identifier that is not among those given, or that breaks off, is left out."""
        text, space = "", ""
        remaining = iter(tokens)
        for token in remaining:
            if token in OPENERS:
                name = (token, *iter(lambda: next(remaining, Mark.NAME_END), Mark.NAME_END), Mark.NAME_END)
                text, space = text + space + identifiers.get(name, ""), " "
            elif token == Mark.GLUE:
                text, space = text + "\0", ""  # it ends an upper-case word, as in "URLs"
            elif token in (Mark.CAPITAL, Mark.UPPER):
                text, space = text + space + chr(token), ""
            elif token >= len(Mark):
                piece = self.pieces[token]
                text, space = text + piece.replace(SPACE, space), "" if piece in _HOLDS_NEXT else " "
        text = re.sub(rf"{chr(Mark.UPPER)}(\w*)", lambda match: match[1].upper(), text)
        text = re.sub(rf"{chr(Mark.CAPITAL)}(\w?)", lambda match: match[1].upper(), text)
        return capitalised(" ".join(text.replace("\0", "").split()))
