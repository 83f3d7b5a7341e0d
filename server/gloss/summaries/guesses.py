"""Guesses at a summary's next few tokens. The decoder checks several in about the time that it takes to write one."""

import re
from itertools import pairwise, takewhile

from gloss.summaries.inputs import CONTINUES, IN_NEIGHBOUR, Inputs
from gloss.summaries.spelling import SPACE, Mark, Vocabulary, open_name

MAX_GUESS = 5
_BEFORE_THE = re.compile(rf"{SPACE}(?:of|to|in|on|at|by|for|from|with|into|if|whether)")


def guess(vocabulary: Vocabulary, inputs: Inputs, tokens: list[int]) -> list[int]:
    [stop] = vocabulary.split(".")
    if tokens[-1:] == [stop]:
        return [Mark.END]
    ahead = _next_words(vocabulary, inputs, tokens) if tokens else []
    return [*ahead[: ahead.index(stop) + 1], Mark.END] if stop in ahead else ahead


def _next_words(vocabulary: Vocabulary, inputs: Inputs, tokens: list[int]) -> list[int]:
    if name := open_name(tokens):
        return next(list(each[len(name) :]) for each in inputs.identifiers if each[: len(name)] == name)
    source, last = inputs.tokens, tuple(tokens[-2:])
    for at, pair in enumerate(pairwise(source), 2):
        if pair == last:  # it may go on as a neighbour's summary does
            return source[at : at + MAX_GUESS]
    [the] = vocabulary.word("the")
    if _BEFORE_THE.fullmatch(vocabulary.pieces[tokens[-1]]):
        return [the, *vocabulary.word("given")]
    if len(tokens) <= 2 and the not in tokens:  # after the verb comes the rest of the name
        start = source.index(Mark.FIELD) + 2
        return [the, *takewhile(lambda token: token >= len(Mark), source[start : start + 3])]
    start = source.index(tokens[-1]) + 1 if tokens[-1] != the and tokens[-1] in source else len(source)
    following = zip(source[start : start + 3], inputs.roles[start:], strict=False)
    rest = takewhile(lambda each: each[0] >= len(Mark) and each[1] & (CONTINUES | IN_NEIGHBOUR), following)
    return [*(token for token, _ in rest), *vocabulary.split(".")]
