"""Finds the tags that a post names, in whole or in part, however it spaces and capitalises them."""

import sys
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gloss.questions.arrays import Array, spans
from gloss.questions.post import Post, humps, words

# How a phrase stands for a tag. A tail is a name without its first word: `recyclerview` for `android-recyclerview`.
NAME, SYNONYM, TAIL = range(3)
FORMS = 3
PLACES = 4  # title, description, code, imports
# More kinds of mention, for names and synonyms in prose: outside any longer name, with a capital letter, after a word
# that introduces a tool, and at either end of the title.
ALONE, CAPITALISED, INTRODUCED, AT_EDGE, KINDS = range(FORMS * PLACES, FORMS * PLACES + 5)
_INTRODUCTIONS = frozenset({"in", "learning", "on", "use", "using", "via", "with"})
_LONGEST_PHRASE = 5


@dataclass(frozen=True)
class Mentions:
    tags: Array
    counts: Array  # [tags, KINDS]
    first: Array  # the number of tokens before each tag's first mention
    parts: tuple[Array, ...]  # the words of tag names that the title, the description and the code hold


class TagNames:
    def __init__(self, names: Sequence[str], synonyms: Mapping[str, int]) -> None:
        self._parts: dict[str, int] = {}
        spellings: list[str] = []
        meanings, tag_parts, lengths = array("i"), array("i"), array("i")  # Python's own lists would take 50 MB
        for tag, parts in enumerate(map(words, names)):
            forms = {NAME: parts, TAIL: parts[1:]} if "".join(parts[1:2]).isalpha() else {NAME: parts}
            spellings += [_stem("".join(phrase)) for phrase in forms.values()]
            meanings.extend(tag * FORMS + form for form in forms)
            numbers = {self._parts.setdefault(_stem(part), len(self._parts)) for part in parts}
            tag_parts.extend(numbers)
            lengths.append(len(numbers))
        spellings += [_stem("".join(words(synonym))) for synonym in synonyms]
        meanings.extend(tag * FORMS + SYNONYM for tag in synonyms.values())
        order = np.argsort(np.array(meanings) % FORMS, kind="stable").tolist()
        order.sort(key=spellings.__getitem__)
        self._ordered = [*map(spellings.__getitem__, order), chr(sys.maxunicode)]
        self._meanings = array("i", map(meanings.__getitem__, order))

        self._tag_starts = np.cumsum([0, *lengths])
        self._tag_parts = np.array(tag_parts)
        owners = np.repeat(np.arange(len(names)), lengths)
        uses = np.bincount(self._tag_parts)
        rarity = np.log1p(len(names) / uses)[self._tag_parts]
        self._shares = rarity / np.bincount(owners, rarity)[owners]  # of its tag's name that each word carries
        by_part = np.argsort(self._tag_parts, kind="stable")
        self._part_starts = np.cumsum([0, *uses])
        self._part_tags, self._part_shares = owners[by_part], self._shares[by_part]

    def find(self, post: Post) -> Mentions:
        counts: dict[int, list[int]] = defaultdict(lambda: [0] * KINDS)
        first: dict[int, int] = {}
        parts = []
        offset = 0
        for place, field in enumerate((*post.fields, post.imports)):
            tokens = [token for token in field if token[0].isalnum()]
            seen = set(map(_stem, humps(tokens)))
            covered = 0
            for start, end, phrase in self._runs([token.lower() for token in tokens]):
                seen.add(phrase)
                reach = covered
                for tag, form in self._named(phrase):
                    row = counts[tag]
                    row[form * PLACES + place] += 1
                    first.setdefault(tag, offset + start)
                    if place < 2 and form != TAIL:
                        row[ALONE] += end > reach
                        row[CAPITALISED] += not tokens[start].islower()
                        row[INTRODUCED] += start > 0 and tokens[start - 1].lower() in _INTRODUCTIONS
                        row[AT_EDGE] += place == 0 and (start == 0 or end == len(tokens))
                        covered = max(covered, end)
            parts.append(np.array(sorted(self._parts[part] for part in seen if part in self._parts), np.int32))
            offset += len(tokens)
        return Mentions(
            np.array(list(counts), np.int32),
            np.array(list(counts.values()), np.uint16).reshape(-1, KINDS),
            np.array(list(first.values()), np.uint16),
            tuple(parts[:3]),
        )

    def coverage(self, parts: Array) -> Array:
        """Return for every tag how much of its name these words make up, from 0 to 1. Rare words count for more."""
        entries, _ = spans(self._part_starts, parts)
        return np.bincount(self._part_tags[entries], self._part_shares[entries], len(self._tag_starts) - 1)

    def word_shares(self, tags: Array) -> Array:
        """Return a matrix with a row for each tag: the share of its name that each of these tags' words carries."""
        entries, lengths = spans(self._tag_starts, tags)
        distinct, columns = np.unique(self._tag_parts[entries], return_inverse=True)
        shares = np.zeros((len(tags), len(distinct)), np.float32)
        shares[np.repeat(np.arange(len(tags)), lengths), columns] = self._shares[entries]
        return shares

    def _named(self, phrase: str) -> Iterator[tuple[int, int]]:
        """Yield each tag that a phrase stands for, and in which form."""
        at = bisect_left(self._ordered, phrase)
        while self._ordered[at] == phrase:
            yield divmod(self._meanings[at], FORMS)
            at += 1

    def _runs(self, tokens: list[str]) -> Iterator[tuple[int, int, str]]:
        """Yield the runs of tokens that may be names, joined and stemmed: from left to right, the longest first."""
        for start, token in enumerate(tokens):
            runs = [token]
            for following in tokens[start + 1 : start + _LONGEST_PHRASE]:
                if not self._ordered[bisect_left(self._ordered, runs[-1])].startswith(runs[-1]):
                    break
                runs.append(runs[-1] + following)
            while runs:
                yield start, start + len(runs), _stem(runs.pop())


def _stem(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word[-2] == "s":
        return word
    return word[:-3] + "y" if word.endswith("ies") else word[:-1]
