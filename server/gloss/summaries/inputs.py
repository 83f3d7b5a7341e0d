"""The model's input format: a definition, its neighbours and its API docs as one sequence, and the question."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from gloss.docstrings.descriptions import RETURN
from gloss.summaries.spelling import Identifiers, Mark, Tokens, Vocabulary
from gloss.summaries.subject import Note, Subject
from gloss.syntax.words import split_identifier, words_of

INPUT_FORMAT = 1  # each exported model records the one that it was trained on
SUMMARY = ""  # the question that names neither a parameter nor the return value
MAX_CODE_TOKENS = 104
MAX_NAME_TOKENS = 12
MAX_NEIGHBOUR_TOKENS = 32
MAX_API_TOKENS = 18

# Each token has a set of roles. They stand in for punctuation, which would double the length.
ROLES = 10
CONTINUES, IN_NAME, DIFFERS, AFTER_DOT, CALLED, CAPITAL, OPENS, IN_NEIGHBOUR, IN_API, UNSEEN = (
    1 << bit for bit in range(ROLES)
)

_SIMILARITY_STEPS = (0.25, 0.4, 0.55, 0.75)
_CODE_PART = re.compile(r"(\.|->|::)?(\w+)(\()?|([=!<>]=|&&|\|\||=>|->|[-+*/%=!<>\[?\"])|([;{}:)])")
_UNINFORMATIVE = frozenset(
    ("public", "private", "protected", "final", "const", "let", "var", "pub", "mut", "def", "func", "fn", "function")
) | {"self", "this"}

Tagged = tuple[int, int]  # a token and its roles


@dataclass(frozen=True)
class Inputs:
    tokens: list[int]
    roles: list[int]
    tree: list[int]
    identifiers: Identifiers  # all that an answer may name
    namesake: list[int]  # the summary of an overload or an override, if it may fit as it is


def encode(vocabulary: Vocabulary, subject: Subject, neighbours: Sequence[Note], apis: Sequence[Note]) -> Inputs:
    name = set(split_identifier(subject.name))
    seen = {*words_of(subject.code), *split_identifier(subject.owner)}
    # The words in which the nearest name differs are where its summary needs editing.
    own = dict.fromkeys(name, IN_NAME)
    if neighbours:
        own |= dict.fromkeys(name - set(split_identifier(neighbours[0].name)), IN_NAME | DIFFERS)
    tagged = [
        *((token, 0) for word in (subject.language, subject.kind) for token in vocabulary.word(word)),
        *islice(_identifier(vocabulary, subject.owner, CAPITAL, {}), MAX_NAME_TOKENS),
        (Mark.FIELD, 0),
        *islice(_identifier(vocabulary, subject.name, 0, own), MAX_NAME_TOKENS),
        (Mark.FIELD, 0),
        *islice(_code(vocabulary, subject.code, own), MAX_CODE_TOKENS),
    ]
    namesake: list[int] = []
    for note, stale in zip(neighbours, stale_words(neighbours, name, seen), strict=True):
        tagged.append((Mark.NEIGHBOUR_0 + bisect(_SIMILARITY_STEPS, note.similarity), IN_NEIGHBOUR))
        tagged += _note(vocabulary, note, IN_NEIGHBOUR, MAX_NEIGHBOUR_TOKENS, seen, stale)
        if note is neighbours[0] and note.name == subject.name and not _differs(words_of(note.summary), stale):
            namesake = vocabulary.encode(note.summary)
    tagged.append((Mark.END, 0))
    for note in apis:
        tagged += [(Mark.API, IN_API), *_note(vocabulary, note, IN_API, MAX_API_TOKENS, seen, set())]
    tagged.append((Mark.END, IN_API))
    texts = [subject.name, subject.owner, subject.code, *(note.summary for note in (*neighbours, *apis))]
    tokens, roles = zip(*tagged, strict=True)
    return Inputs(list(tokens), list(roles), subject.tree, vocabulary.identifiers(texts), namesake)


def stale_words(neighbours: Sequence[Note], name: set[str], seen: set[str]) -> Iterator[set[str]]:
    """Yield the words that are true of each neighbour, and that the subject's name or code gives no ground for."""
    stems = {word[:4] for word in seen}
    for note in neighbours:
        lacks = {word for word in note.grounded.split() if word[:4] not in stems and word.removesuffix("s") not in seen}
        yield lacks | {*split_identifier(note.name)} - name | {*split_identifier(note.owner)} - seen


def prompt(vocabulary: Vocabulary, question: str) -> Tokens:
    """Return the decoder's first tokens for SUMMARY, RETURN or a parameter's name."""
    if question in (SUMMARY, RETURN):
        return (Mark.RETURN if question else Mark.SUMMARY,)
    return Mark.PARAMETER, *vocabulary.words(question)[:MAX_NAME_TOKENS], Mark.FIELD


def verdict_tokens(vocabulary: Vocabulary) -> Tokens:
    """Return what the model writes after a summary's end if it finds the summary true, and what if false."""
    return vocabulary.word("yes")[0], vocabulary.word("no")[0]


def _identifier(vocabulary: Vocabulary, identifier: str, roles: int, by_word: dict[str, int]) -> Iterator[Tagged]:
    for word in split_identifier(identifier):
        for token in vocabulary.word(word):
            yield token, roles | by_word.get(word, 0)
            roles |= CONTINUES


def _code(vocabulary: Vocabulary, code: str, by_word: dict[str, int]) -> Iterator[Tagged]:
    opens = 0
    for match in _CODE_PART.finditer(code):
        dot, identifier, called, operator, closer = match.groups()
        if closer:
            opens = OPENS
        elif operator:
            yield from ((token, 0) for token in vocabulary.split(operator))
        elif dot or identifier not in _UNINFORMATIVE:
            roles = opens | AFTER_DOT * bool(dot) | CALLED * bool(called) | CAPITAL * identifier[0].isupper()
            yield from _identifier(vocabulary, identifier, roles, by_word)
            opens = 0


def _differs(words: Sequence[str], stale: set[str]) -> bool:
    return any(word in stale or word.removesuffix("s") in stale for word in words)


def _note(vocabulary: Vocabulary, note: Note, roles: int, limit: int, seen: set[str], stale: set[str]) -> list[Tagged]:
    def roles_of(words: Sequence[str]) -> int:
        unseen = any(word not in seen and word.removesuffix("s") not in seen for word in words)
        return roles | DIFFERS * _differs(words, stale) | UNSEEN * unseen

    by_word = {word: roles_of([word]) for word in split_identifier(note.name)}
    summary = [
        (token, roles_of(split_identifier(part))) for part, tokens in vocabulary.parts(note.summary) for token in tokens
    ]
    name = islice(_identifier(vocabulary, note.name, roles | CALLED, by_word), MAX_NAME_TOKENS)
    return [*name, (Mark.FIELD, roles), *summary[:limit]]
