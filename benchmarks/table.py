"""The rows of the table."""

HEADING = "| What | Gloss | Peer | Ratio | Goal |\n| --- | --- | --- | --- | --- |"


def faster(what: str, ours: float, peer: str, theirs: float, goal: float) -> str:
    ratio = theirs / ours
    return row(what, f"{ours:.1f} ms", f"{peer}: {theirs:.1f} ms", f"{ratio:.1f}x faster", f"{goal}x", ratio >= goal)


def within(what: str, ours: float, peer: str, theirs: float, goal: float) -> str:
    ratio = ours / theirs
    return row(what, f"{ours:.2f} ms", f"{peer}: {theirs:.2f} ms", f"{ratio:.2f}x as long", f"{goal}x", ratio <= goal)


def row(what: str, ours: str, peer: str, ratio: str, goal: str, met: bool) -> str:
    return f"| {what} | {ours} | {peer} | {ratio} | {goal}{'' if met else ', not met'} |"
