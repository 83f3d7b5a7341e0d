"""CodePtr's three views of a function, and its words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gloss.summaries.spelling import is_compound
from gloss.summaries.subject import Subject
from gloss.syntax.words import words_of
from models.summarizer.examples import Example

PAD, UNKNOWN, START, END = range(4)
INPUT_WORDS, OUTPUT_WORDS = 20_000, 6_000
MAX_SOURCE, MAX_SPLIT, MAX_SUMMARY = 80, 80, 30


class Inputs(NamedTuple):
    source: list[int]  # identifiers whole
    split: list[int]
    tree: list[int]
    copies: list[int]  # the output word that copying each source token gives
    unlisted: list[str]  # source tokens that are no output word; they are numbered after those


def tokens_of(text: str) -> list[str]:
    return [token if is_compound(token) else token.lower() for token in re.findall(r"\w+|[^\w\s(){};]", text)]


def _flattened(tree: list[int]) -> Iterator[int]:
    """Yield the types of the nodes, depth first."""
    children = defaultdict(list)
    for index, parent in enumerate(tree[1::3]):
        children[parent].append(index)
    stack = [0]
    while stack:
        node = stack.pop()
        yield tree[3 * node] + 1
        stack += reversed(children[node])


class Words:
    def __init__(self, read: list[str], written: list[str]) -> None:
        self.read, self.written = read, written
        self._read, self._written = ({word: at for at, word in enumerate(each)} for each in (read, written))

    @classmethod
    def of(cls, examples: Iterable[Example]) -> "Words":
        read: Counter[str] = Counter()
        written: Counter[str] = Counter()
        for each in examples:
            read.update({*tokens_of(each.subject.code[:400]), *words_of(each.subject.code[:400])})
            written.update(tokens_of(each.summary))
        marks = ["<pad>", "<unknown>", "<start>", "<end>"]
        counted = ((read, INPUT_WORDS), (written, OUTPUT_WORDS))
        return cls(*([*marks, *(word for word, _ in counts.most_common(size))] for counts, size in counted))

    def inputs(self, subject: Subject) -> Inputs:
        text = f"{subject.language} {subject.owner} {subject.code}"
        source, split = tokens_of(text)[:MAX_SOURCE], words_of(text)[:MAX_SPLIT]
        unlisted = [token for token in dict.fromkeys(source) if token not in self._written]
        read = ([self._read.get(token, UNKNOWN) for token in tokens] for tokens in (source, split))
        return Inputs(next(read), next(read), list(_flattened(subject.tree)), self.ids(source, unlisted), unlisted)

    def ids(self, tokens: list[str], unlisted: list[str]) -> list[int]:
        numbered = {token: len(self.written) + at for at, token in enumerate(unlisted)}
        return [self._written.get(token) or numbered.get(token, UNKNOWN) for token in tokens]

    def sentence(self, ids: list[int], unlisted: list[str]) -> str:
        words = [*self.written, *unlisted]
        return re.sub(r" ([.,])", r"\1", " ".join(words[each] for each in ids))
