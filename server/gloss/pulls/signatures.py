"""Two versions of a signature, side by side."""

import re

from gloss.pulls.outline import Item

MAX_SIGNATURE = 90


def before_and_after(old: Item, now: Item) -> tuple[str, str]:
    """Return the two versions as briefly as shows the difference, or only their names if that is not brief."""
    before, after = ((f"{each.head} " * (old.head != now.head) + each.name + each.tail).strip() for each in (old, now))
    if max(len(before), len(after)) > MAX_SIGNATURE:
        before, after = _without_what_is_shared(before, after)
    return (before, after) if max(len(before), len(after)) <= 2 * MAX_SIGNATURE else (old.name, now.name)


def _without_what_is_shared(before: str, after: str) -> tuple[str, str]:
    """Shorten two long signatures to the parameters that differ."""

    def pieces(signature: str) -> list[str]:
        """Split into what precedes the parameters, each of them, and what follows."""
        found, depth = [""], 0
        for token in re.finditer(r"[-=]>|.", signature):
            depth += (token[0] in "([{<") - (token[0] in ")]}>")
            if depth == 0 and token[0] == ")" and len(found) > 1:
                return [*found, signature[token.start() :]]
            found[-1] += token[0]
            if depth == 1 and token[0] == ("," if len(found) > 1 else "("):
                found.append("")
        return [signature]

    def shortened(own: list[str], other: list[str]) -> str:
        shared = {piece.strip(" ,") for piece in other}
        middle = [" …," if piece.strip(" ,") in shared and piece.strip(" ,") else piece for piece in own[1:-1]]
        text = re.sub(r"(?: …,)+", " …,", "".join(middle)).strip(" ,")
        return own[0] + text + own[-1] if len(own) > 1 else own[0]

    old, now = pieces(before), pieces(after)
    short = shortened(old, now), shortened(now, old)
    return short if short[0] != short[1] else (before, after)
