"""Telling a renamed parameter from one that went while another came."""

import re
from difflib import SequenceMatcher
from itertools import dropwhile, takewhile

from gloss.docstrings.items import Item, Kind, Written
from gloss.syntax.words import FUNCTION_WORDS, split_identifier, words_of

Key = tuple[Kind, str]
Renames = dict[Key, str]

SURE, POSSIBLE = 0.6, 0.3  # of likeness
_NEGATIONS = frozenset({"no", "non", "not", "without", "skip", "ignore", "disable", "exclude"})
# What a parameter holds: as its type or default shows, and as a description does.
_SORTS = {
    "flag": (r"(?i)(bool(ean)?|true|false)", r"(?i)\W*(whether|if|true|false)\b|.*\b(true|false)\b"),
    "number": (
        r"(?i)([ui]?int\w*|long|short|float|double|number|size_t|[uif](\d+|size)|-?\d[\d._]*)",
        r"(?i).*\b(how (many|much|long|often)|number of|count|(milli)?seconds|index|size|length|maximum|minimum)\b",
    ),
    "text": (r"""(?i)(&?str|string|char \*|["'].*)""", r"(?i).*\b(name|text|string|message|path|label|prefix)\b"),
}


def follow_renames(
    wanted: list[Item], entries: list[Written], missing: list[Item], strays: dict[Key, bool]
) -> tuple[Renames, Renames]:
    """Return the stray entries' new names, and those that only the author can confirm.

    `strays` says whether each is certain to be stale.
    """
    renamed: Renames = {}
    doubtful: Renames = {}
    for kind in (Kind.TYPE_PARAMETER, Kind.PARAMETER, Kind.ATTRIBUTE):
        old = [name for each, name in strays if each == kind]
        new = {item.name: item for item in missing if item.kind == kind}
        pairs = [(_likeness(before, after), before, after) for before in old for after in new]
        for likeness, before, after in sorted(pairs, reverse=True):
            is_free = (kind, before) not in renamed and (kind, before) not in doubtful and after in new
            if is_free and likeness >= (POSSIBLE if strays[kind, before] else 0.8):
                (renamed if likeness >= SURE else doubtful)[kind, before] = new.pop(after).name
        written = dict.fromkeys(entry.key for entry in entries if entry.kind == kind)
        current = [renamed.get((kind, name)) or doubtful.get((kind, name), name) for name in written]
        for before, after in _in_the_same_place(current, [item.name for item in wanted if item.kind == kind]):
            if strays.get((kind, before)) and after in new and _parent(before) == _parent(after):
                about = [entry for entry in entries if (entry.kind, entry.key) == (kind, before)]
                text = " ".join(" ".join(entry.text for entry in about).split())
                if kind == Kind.TYPE_PARAMETER or _is_about(text, after):
                    renamed[kind, before] = after
                elif _could_describe(text, next((entry.type.text for entry in about if entry.type), ""), new[after]):
                    doubtful[kind, before] = after
    return renamed, doubtful


def _in_the_same_place(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    return [
        pair
        for change, start, end, other_start, other_end in SequenceMatcher(None, old, new, False).get_opcodes()
        if change == "replace" and end - start == other_end - other_start
        for pair in zip(old[start:end], new[other_start:other_end], strict=True)
    ]


def _parent(name: str) -> str:
    return name.rpartition(".")[0]


def _words(name: str) -> tuple[str, ...]:
    return split_identifier(name.rpartition(".")[2])


def _likeness(before: str, after: str) -> float:
    old, new = _words(before), _words(after)
    if _parent(before) != _parent(after) or _NEGATIONS & (set(old) ^ set(new)):
        return 0
    if "".join(old) == "".join(new):
        return 1
    if set(old) < set(new) or set(new) < set(old):  # `css_query` is a query, but `user_id` is no user
        return 0.7 if old[-1:] == new[-1:] else POSSIBLE
    # Shared words would make `min_line_length` look like `max_line_length`.
    first, second = sorted(("".join(w for w in a if w not in b) for a, b in ((old, new), (new, old))), key=len)
    if len(first) > 2 and re.match("".join(f"(?>.*?{re.escape(each)})" for each in first), second):
        return SURE if first[0] == second[0] else 0  # `msg` and `message`, but not `safe` and `unsafe`
    ratio = SequenceMatcher(None, first, second).ratio()
    return ratio if ratio >= 0.85 else 0


def _is_about(text: str, name: str) -> bool:
    """Whether a description opens by naming the parameter, as "The source file to read" does `source`."""
    opening = dropwhile(FUNCTION_WORDS.__contains__, words_of(re.split(r"[.,;:]\s", text)[0]))
    subject = set(takewhile(lambda word: word not in FUNCTION_WORDS, opening))
    return len(name) > 2 and subject >= set(_words(name))


def _could_describe(text: str, written_type: str, item: Item) -> bool:
    """Whether nothing shows that the words about the parameter that stood in this one's place are wrong for it."""
    said = {
        sort for sort, (type_, words) in _SORTS.items() if re.match(words, text) or re.fullmatch(type_, written_type)
    }
    is_ = {sort for sort, (type_, _) in _SORTS.items() if re.fullmatch(type_, item.type or item.default)}
    return not (said and is_) or bool(said & is_)
