"""Finding words for a summary and for each entry: the project's own, the model's, or the syntax tree's."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from gloss.docstrings import facts
from gloss.docstrings.descriptions import RETURN
from gloss.docstrings.items import Item, Kind
from gloss.docstrings.reuse import Reuse, stems_of
from gloss.docstrings.survey import Survey
from gloss.syntax.definitions import Definition
from gloss.syntax.prose import capitalised
from gloss.syntax.source import Source, encoding_of
from gloss.syntax.words import FUNCTION_WORDS, words_of

if TYPE_CHECKING:
    from gloss.summaries.confidence import Answer

_EMPTY_WORDS = FUNCTION_WORDS | {
    *("given", "specified", "value", "parameter", "param", "argument", "arg", "object", "instance", "variable"),
    *("result", "return", "use", "description", "todo", "fixme", "tbd", "none", "self"),
}
# Linters, compilers and test runners act on these wherever they stand in a comment.
_SHOUTED = re.compile(r"\b(?:TODO|FIXME|XXX|HACK|NOLINT\w*|NOSONAR|LCOV_EXCL\w*|Copyright)\b")
_DIRECTIVE = re.compile(
    r"(?i)(?<=coding)[:=]|(?<=rubocop):|(?<=phpcs):|(?<=nodoc):|(?<=eslint)-|(?<=SPDX)-|>>>|_description_"
)
_RESULT_IN_SUMMARY = re.compile(r"(?:Return|Get)s? ((?:the|an?|whether|true) .*)")


class Author(Protocol):
    """What documenting needs from `gloss.summaries.project.Project`."""

    def summarize(self, path: Path, source: Source, definition: Definition) -> "Answer": ...

    def describe(
        self, path: Path, source: Source, definition: Definition, names: Sequence[str]
    ) -> dict[str, "Answer"]: ...


class Wording:
    def __init__(
        self, survey: Survey, definition: Definition, author: Callable[[], Author], reuse: Reuse, even_unsure: bool
    ) -> None:
        self._survey = survey
        self._definition = definition
        self._author = author
        self._reuse = reuse
        self._even_unsure = even_unsure

    def summary(self) -> tuple[str, bool]:
        """Return the summary, and whether it is confident."""
        if inherited := self._fit(self._reuse.inherited_summary):
            return inherited, True
        is_module = self._definition is self._survey.module
        if is_module and (contents := facts.contents_of(self._survey)):
            return self._fit(contents), False
        answer = self._author().summarize(self._survey.path, self._survey.source, self._definition)
        return self._fit(answer.text), answer.confident and not is_module

    def described(self, items: Sequence[Item], among: Sequence[Item], summary: str = "") -> list[Item]:
        """Return the items with their descriptions, which are empty where nothing informative is known."""
        known = {item: self._first(self._without_model(item, among), item) for item in items}
        asked = {item: question for item in items if not known[item] and (question := _question(item))}
        answers = self._ask(sorted(set(asked.values())))
        for item in items:
            answer = answers.get(asked.get(item, ""))
            known[item] = known[item] or self._first(self._with_model(item, answer, among, summary), item)
        return [replace(item, text=known[item]) for item in items]

    def _without_model(self, item: Item, among: Sequence[Item]) -> Iterator[str]:
        yield self._reuse.inherited(item)
        if item.kind in (Kind.RAISE, Kind.ERRORS, Kind.PANICS, Kind.SAFETY, Kind.TYPE_PARAMETER):
            yield facts.from_syntax(item, self._survey, self._definition)
        fields = [each.name.rpartition(".")[2] for each in among if each.name.rpartition(".")[0] == item.name]
        is_declared = any(each.name == item.name for each in self._survey.parameters(self._definition))
        if item.kind == Kind.PARAMETER and fields and not is_declared:
            yield facts.fields_of(fields)
        if item.kind == Kind.RAISE:
            yield facts.passed_on(item, self._survey, self._definition)
        elif item.name:
            yield self._reuse.elsewhere(item)[0]

    def _with_model(self, item: Item, answer: "Answer | None", among: Sequence[Item], summary: str) -> Iterator[str]:
        """An answer that shares no word with its parameter is often about another, so it comes last or not at all."""
        said = stems_of(answer.text) if answer else frozenset()
        is_on_topic = not item.name or _touches(answer.text if answer else "", _question(item), item.type)
        is_trusted = answer is not None and (answer.confident or self._even_unsure)
        if answer and is_on_topic and (is_trusted or item.name):
            yield answer.text
        if item.kind == Kind.RETURN and (result := _RESULT_IN_SUMMARY.match(summary)):
            yield result[1]
        yield facts.from_syntax(item, self._survey, self._definition)
        others = (stems_of(each.name) for each in among if each.kind == item.kind and each != item)
        if answer and is_trusted and not any(other and other <= said for other in others):
            yield answer.text

    def _ask(self, names: list[str]) -> dict[str, "Answer"]:
        subject = self._survey.constructor_of(self._definition) or self._definition
        return self._author().describe(self._survey.path, self._survey.source, subject, names) if names else {}

    def _first(self, candidates: Iterator[str], item: Item) -> str:
        return next((text for text in map(self._fit, candidates) if not is_filler(text, item)), "")

    def _fit(self, text: str) -> str:
        """Return a sentence that is inert, on one line, and that the file's encoding can hold; else nothing."""
        pieces = re.split(r"(`[^`]+`)", " ".join(_DIRECTIVE.sub(" ", text).split()))
        pieces[::2] = [re.sub(r"(?<!:):(?= |$)", " -", each) for each in pieces[::2]]  # `word:` can open an entry
        text = _SHOUTED.sub(lambda word: word[0].lower(), "".join(pieces)).lstrip("-=*#+!:>|. ")
        if not text.isprintable() or "\ufffd" in text or not re.search(r"\w", text):
            return ""
        try:
            text.encode(encoding_of(self._survey.source.text))
        except UnicodeError:
            return ""
        return capitalised(text.rstrip(" ,;-") if text.endswith(".") else text.rstrip(" ,;-") + ".")


def is_filler(text: str, item: Item) -> bool:
    """Whether a description only repeats the entry's name and type, as "The width." does."""
    known = {word.removesuffix("s") for word in words_of(f"{item.name} {item.type}")}
    said = [word for word in words_of(text) if word not in _EMPTY_WORDS and word.removesuffix("s") not in _EMPTY_WORDS]
    is_condition = not item.name and re.search(r"(?i)\b(if|whether) \w+ \w", text)
    return not is_condition and "`" not in text and all(word.removesuffix("s") in known for word in said)


def _question(item: Item) -> str:
    if item.kind in (Kind.RETURN, Kind.YIELD):
        return RETURN
    return item.name.rpartition(".")[2] if item.kind in (Kind.PARAMETER, Kind.ATTRIBUTE) else ""


def _touches(text: str, name: str, type_: str) -> bool:
    """Whether a sentence has a word of a name or type, or one that starts alike, as "buffer" does with `buf`."""
    if set(words_of(text)) & set(words_of(name)):
        return True
    words = words_of(f"{name} {type_}")
    return any(
        word.startswith(stem) or (len(word) > 2 and stem.startswith(word)) for word in words for stem in stems_of(text)
    )
