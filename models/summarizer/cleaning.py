"""Which files and sentences are fit to learn from."""

import re

from gloss.docstrings.descriptions import RETURN
from gloss.docstrings.items import Item, Kind
from gloss.docstrings.wording import is_filler
from gloss.syntax.words import FUNCTION_WORDS, words_of

EXPLAINED_SHARE = 0.6
_SKIPPED_PATH = re.compile(
    r"(?i)(^|/)(vendor(ed)?|_vendor|third[_-]?party|3rd[_-]?party|extern(al)?s?|(external-)?deps|tempfork|typeshed"
    r"|node_modules|dist|build|generated|gen|tests?|testdata|__tests__|specs?|fixtures|mocks?"
    r"|examples?|samples?|bench(es|marks?)?|docs?|locales?|\.\w+)/"
    r"|(^|/)test_|[._-](test|spec|min|pb|pb2|gen|generated|bundle)\.|(?-i:Tests?)\.\w+$|\.tests?/"
)
_GENERATED = re.compile(
    rb"(?i)do not (edit|modify)|@generated|auto-?generated|(?<!object )(code|file) (is |was )?generated"
)
_NOT_A_SUMMARY = re.compile(
    r"(?i)^(see|note|nb|warning|deprecated|internal|private|experimental|examples?|usage|same as|like|alias|cf"
    r"|hack|xxx|as above|similar to|equivalent to|this is|public|protected|only|we|i|you|it|created by|author)\b"
    r"|\b(todo|fixme|copyright|licen[cs]ed|non-javadoc|inherit_?doc|nodoc|auto-?generated|deprecated|since \d)\b"
    r"|\bsee also\b|https?:|www\.|[{}\\|@$#;~^]|[=*-]{2}|=>|->|</|\(see\b|\bRFC ?\d"
    r"|^implements? (the )?\S+( interface)?\.$|^(default |the |class )?constructor\.$"
)
_PROSE = re.compile(r"[A-Za-z_][ -~]*")


def is_own_code(path: str) -> bool:
    return not _SKIPPED_PATH.search(path)


def is_generated(text: bytes) -> bool:
    return bool(_GENERATED.search(text[:2000]))


def is_clean(sentence: str, fewest_words: int = 3) -> bool:
    """Whether a sentence is plain English that describes code, and no note, reference or boilerplate."""
    words = sentence.split()
    return (
        fewest_words <= len(words) <= 24
        and bool(_PROSE.fullmatch(sentence))
        and not _NOT_A_SUMMARY.search(sentence)
        and sentence.count("(") == sentence.count(")")
        and sentence.count('"') % 2 == 0
        and sum(word.strip(".,").isalpha() for word in words) >= 0.7 * len(words)
    )


def is_explained(sentence: str, told: list[str]) -> bool:
    """Whether enough of a sentence comes from the words that the model is told. The rest teaches it to invent."""
    stems = {word[:4] for word in told}
    said = [word[:4] for word in words_of(sentence)[1:] if word not in FUNCTION_WORDS]
    return sum(stem in stems for stem in said) >= EXPLAINED_SHARE * len(said)


def informative(descriptions: dict[str, str]) -> list[tuple[str, str]]:
    """Keep the descriptions that Gloss would write to a file: those that say more than "The width." does."""
    return [
        (name, text)
        for name, text in sorted(descriptions.items())
        if not is_filler(text, Item(Kind.RETURN, "") if name == RETURN else Item(Kind.PARAMETER, name))
    ]
