"""Choosing, from what the project says elsewhere, what also holds for one definition."""

from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import chain, islice

from gloss.docstrings.items import Item, Kind
from gloss.docstrings.precedents import SUMMARY, Precedent, Precedents
from gloss.docstrings.survey import Survey
from gloss.summaries.subject import code_of
from gloss.syntax.definitions import Definition, type_name
from gloss.syntax.words import FUNCTION_WORDS, IDENTIFIER, words_of

MAX_CANDIDATES = 400


class Reuse:
    def __init__(self, survey: Survey, definition: Definition, own: Precedents, project: Precedents) -> None:
        """`own` are the precedents of the file as it is now; the project may know an older version of it."""
        self._survey = survey
        self._definition = definition
        self._own = own
        self._project = project

    @property
    def inherited_summary(self) -> str:
        return self._inherited.get((SUMMARY, ""), "")

    def inherited(self, item: Item) -> str:
        """Return what the overridden method says about an entry."""
        return self._inherited.get((item.kind, item.name), "")

    def elsewhere(self, item: Item) -> tuple[str, float]:
        """Return the best of what is said about that name and type, and the share of the evidence behind it."""
        key = item.kind, item.name, item.type if item.kind == Kind.PARAMETER else ""
        found = (each for each in self._project.named(*key) if each[0] != self._survey.path)
        support: dict[str, list[float]] = defaultdict(list)
        for path, precedent in islice(chain(self._own.named(*key), found), MAX_CANDIDATES):
            if self._carries_over(precedent):
                support[precedent.text].append(self._nearness(precedent) * (2 if path == self._survey.path else 1))
        scores = {text: (max(each) + sum(each) / 8) * (0.3 + self._grounding(text)) for text, each in support.items()}
        best = max(scores, key=scores.__getitem__, default="")
        return best, scores[best] / sum(scores.values()) if best else 0.0

    @cached_property
    def _inherited(self) -> dict[tuple[str, str], str]:
        survey, definition = self._survey, self._definition
        if definition.kind != "method":
            return {}
        bases = [
            *survey.signature(definition).bases,
            *(survey.signature(definition.parent).bases if definition.parent else ()),
        ]
        arity = len(survey.signature(definition).parameters)
        for ancestor in self._project.ancestors(self._own.ancestors(map(type_name, bases))):
            known = self._own.of_method(ancestor, definition.name) or self._project.of_method(ancestor, definition.name)
            if said := {(each.kind, each.name): each.text for _, each in reversed(known) if each.arity == arity}:
                return said
        return {}

    @cached_property
    def _names(self) -> set[str]:
        return {self._definition.owner, *IDENTIFIER.findall(code_of(self._survey.source, self._definition))}

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return stems_of(" ".join(self._names))

    def _carries_over(self, precedent: Precedent) -> bool:
        """Whether a sentence is free of its own function: "the file to delete" and "added to `base`" are not."""
        particular = stems_of(precedent.function) - stems_of(f"{precedent.name} {precedent.type}") - self._vocabulary
        absent = (
            set(precedent.mentions.split()) - self._names - {"None", "null", "nil", "True", "False", "true", "false"}
        )
        return not absent and not particular & stems_of(precedent.text)

    def _nearness(self, precedent: Precedent) -> float:
        definition = self._definition
        same_owner = bool(precedent.owner) and precedent.owner in (definition.owner, definition.name)
        return (1 + 6 * _overlap(precedent.function, definition.name)) * (
            1 + same_owner + _overlap(precedent.owner, definition.owner)
        )

    def _grounding(self, text: str) -> float:
        said = stems_of(text)
        return len(said & self._vocabulary) / len(said) if said else 0.0


@lru_cache(maxsize=4096)  # each definition weighs much the same candidates
def stems_of(text: str) -> frozenset[str]:
    words = (word for word in words_of(text) if word not in FUNCTION_WORDS)
    return frozenset(word.removesuffix("s").removesuffix("e")[:5] for word in words)


@lru_cache(maxsize=4096)
def _overlap(first: str, second: str) -> float:
    one, other = set(words_of(first)), set(words_of(second))
    return len(one & other) / len(one | other) if one and other else 0.0
