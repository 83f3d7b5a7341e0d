"""What a doc comment says about each parameter and about the return value, in any style."""

from collections.abc import Iterable

from gloss.docstrings.items import Kind, Written
from gloss.syntax.languages import languages
from gloss.syntax.prose import capitalised, first_sentence

RETURN = "return"  # stands for the return value among parameter names; a keyword, so it is never one of them


def descriptions(text: str, language: str) -> dict[str, str]:
    """Return the first sentence about each parameter by name, and about the result under RETURN."""
    from gloss.docstrings.comment import read_entries  # a summary needs only RETURN, and should not wait for the styles

    _, entries = read_entries(text, languages()[language].styles)
    return {
        name or RETURN: sentence
        for (kind, name), sentence in sentences_of(entries).items()
        if kind in (Kind.PARAMETER, Kind.RETURN)
    }


def sentences_of(entries: Iterable[Written]) -> dict[tuple[Kind, str], str]:
    """Return each entry's first sentence, without markup, by kind and name."""
    found: dict[tuple[Kind, str], str] = {}
    for entry in entries:
        if entry.kind != Kind.OTHER and (sentence := capitalised(first_sentence(entry.text.lstrip(" \t-:")))):
            found.setdefault((entry.kind, entry.key), sentence)
    return found
