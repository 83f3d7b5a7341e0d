"""Words that mean each other's opposite. Near twins, such as `encode` and `decode`, differ in little else."""

import re

from gloss.syntax.words import split_identifier, words_of

# Each is one contrast: all its words before a slash are on one side, and all those after one on the other.
_CONTRASTS = (
    "min/max minimum/maximum smallest/largest lowest/highest minimal/maximal",
    "first/last head/tail front/back leading/trailing prefix/suffix prepend/append prepends/appends beginning/end"
    " start/end starts/ends begin/end begins/ends starting/ending started/ended start/stop starts/stops",
    "previous/next prev/next before/after preceding/following earlier/later backward/forward",
    "left/right",
    "top/bottom above/below upper/lower uppercase/lowercase high/low ceil/floor ceiling/floor",
    "less/greater smaller/larger lt/gt lte/gte",
    "width/height horizontal/vertical horizontally/vertically",
    "row/column rows/columns row/col rows/cols",
    "get/set gets/sets returns/sets return/set retrieves/sets",
    "add/remove adds/removes added/removed insert/delete inserts/deletes push/pop pushes/pops",
    "add/subtract adds/subtracts increment/decrement increments/decrements increase/decrease increases/decreases",
    "multiply/divide multiplies/divides",
    "read/write reads/writes reader/writer readable/writable reading/writing load/save loads/saves",
    "import/export imports/exports",
    "send/receive sends/receives sent/received outgoing/incoming upload/download uploads/downloads",
    "open/close opens/closes opened/closed",
    "enter/exit enters/exits enter/leave enters/leaves",
    "show/hide shows/hides shown/hidden visible/hidden expand/collapse expands/collapses",
    "enable/disable enables/disables enabled/disabled",
    "encode/decode encodes/decodes encoder/decoder encrypt/decrypt encrypts/decrypts",
    "attach/detach attaches/detaches",
    "acquire/release acquires/releases",
    "include/exclude includes/excludes inclusive/exclusive",
    "ascending/descending",
    "pause/resume pauses/resumes",
    "undo/redo undoes/redoes",
    "input/output",
    "positive/negative",
)
CONTRASTS: list[list[tuple[str, str]]] = [re.findall(r"(\w+)/(\w+)", each) for each in _CONTRASTS]
_SIDES = [tuple(map(frozenset, zip(*pairs, strict=True))) for pairs in CONTRASTS]
_UNDOES = ("un", "de", "dis", "non", "in")
_NEGATIONS = frozenset(("not", "no", "non", "never", "without", "unless", "except", "nor", "none", "t", "false"))


def contradicts(sentence: str, name: str) -> bool:
    """Whether a sentence takes the side of a contrast that the name does not, and never the name's own."""
    named, said = split_identifier(name), words_of(sentence)
    for sides in _SIDES:
        in_name, in_sentence = ([not side.isdisjoint(words) for side in sides] for words in (named, said))
        if in_name[0] != in_name[1] and in_sentence == in_name[::-1]:
            return True
    is_negative = not _NEGATIONS.isdisjoint(said)
    ours, theirs = ({word.removesuffix("s") for word in words} for words in (named, said))
    undone = any(
        prefix + word in one - other and len(word) > 3
        for one, other in ((ours, theirs), (theirs, ours))
        for word in other - one
        for prefix in _UNDOES
    )
    return (not is_negative and (undone or "not" in named)) or _turns_around(named, said)


def is_other_accessor(sentence: str, name: str, code: str) -> bool:
    """Whether a sentence tells of a getter and the signature of a setter, or the reverse. Overloads share the name."""
    if re.search(r"(?i)get|set|return", name):
        return False
    head, _, rest = code.partition(f"{name}(")
    if re.search(r"\bvoid (?:\w+::)*$", head[-200:]):
        return bool(re.match(r"(?:Returns?|Gets?|Getter)\b", sentence))
    return rest.startswith(")") and bool(re.match(r"(?:Sets?|Setter)\b", sentence))


def _turns_around(named: tuple[str, ...], said: list[str]) -> bool:
    """Whether a name goes `to` something that the sentence comes `from`, or the other way round."""
    name, sentence = f" {' '.join(named)}", f" {' '.join(word for word in said if word not in ('a', 'an', 'the'))}"
    return any(
        f" {other} {end}" in sentence and f" {way} {end}" not in sentence
        for way, other in (("to", "from"), ("from", "to"))
        for end in re.findall(rf" {way} (\w+)", name)
    )
