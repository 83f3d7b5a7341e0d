"""The messages of dependency bots, cut down to what was updated.

The rest is metadata, instructions, and other projects' release notes, whose "fixes #12" is not about this repository.
"""

import re

_FROM_A_BOT = re.compile(
    r"(?m)^(?:updated-dependencies:$|Bumps \[|Updates the requirements on \[|This PR contains the following updates:"
    r"|\[pre-commit\.ci\] pre-commit autoupdate)"
)
_DETAILS = re.compile(r"(</?details>)")
_METADATA = re.compile(r"(?m)^updated-dependencies:\n(?:[- ] .*\n?)*(?:\.\.\.$)?")
_RENOVATE_FOOTER = re.compile(r"(?ms)^### (?:Release Notes|Configuration)$.*")
_NOTICE = re.compile(
    r"\[!\[|\[//\]|<!--|<br|>|Dependabot (?:will|commands)|You can trigger|This PR contains the following"
)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*\)")
_LINK_ITEM = re.compile(r"(?m)^- \[(?:Release notes|Changelog|Commits|Upgrade guide)\]\(\S*\)$\n?|^---$")


def without_boilerplate(message: str) -> str:
    """Return a person's message as it is. What a person added to a bot's stays too."""
    if not _FROM_A_BOT.search(message):
        return message
    subject, _, body = message.partition("\n")
    body = _RENOVATE_FOOTER.sub("", _LINK_ITEM.sub("", _METADATA.sub("", _outside_details(body))))
    paragraphs = [each.strip("\n") for each in body.split("\n\n")]
    kept = [_LINK.sub(r"\1", _LINK.sub(r"\1", each)) for each in paragraphs if each and not _NOTICE.match(each)]
    has_table = any(each.startswith("|") for each in kept)
    lists = [
        _rows(each) if each.startswith("|") else f"- {each}" if each.startswith(("Updates `", "Removes `")) else each
        for each in kept
        if not (has_table and each.startswith("Updates `"))
    ]
    return "\n\n".join([subject, *lists])


def _outside_details(text: str) -> str:
    kept, depth = [], 0
    for piece in _DETAILS.split(text):
        kept += [piece] if not depth and not _DETAILS.fullmatch(piece) else []
        depth = max(0, depth + (piece == "<details>") - (piece == "</details>"))
    return "\n".join(kept)


def _rows(table: str) -> str:
    """Return a table of packages as a list. A message's wrapping may have broken its rows."""
    items = []
    for row in re.split(r"\|\s*\n\|", table):
        name = row.strip("| \n").partition("|")[0].replace("(source)", "").strip()
        if versions := re.findall(r"`[^`]+`", row.lstrip("| \n").partition("|")[2]):
            change = "from " * (len(versions) > 1) + " to ".join(versions[:2])
            items.append(f"- Updates {' '.join(name.split())} {change}")
    return "\n".join(items)
