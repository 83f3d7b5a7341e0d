"""Training batches: lessons grouped by length, as tensors."""

import math
import random
from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from gloss.summaries.spelling import Mark
from gloss.summaries.subject import MAX_NODES
from models.summarizer.lessons import Lesson, Lessons
from models.summarizer.network import Batch

POOL = 64  # batches that are drawn, and sorted by length, together


def batches(lessons: Lessons, size: int, rank: int, step: int) -> Iterator[Batch]:
    """Yield batches without end, from a step on. The same step and rank always give the same batches."""
    while True:
        chance = random.Random(f"{rank} {step // POOL}")
        groups = by_length([lessons.draw(chance) for _ in range(POOL * size)], size)
        chance.shuffle(groups)
        yield from map(collate, groups[step % POOL :])
        step += POOL - step % POOL


def by_length(lessons: list[Lesson], size: int) -> list[list[Lesson]]:
    """Group lessons so that little of either their inputs or their answers is padding."""
    lessons = sorted(lessons, key=lambda lesson: len(lesson.inputs.tokens))
    runs = [lessons[at : at + 4 * size] for at in range(0, len(lessons), 4 * size)]
    lessons = [lesson for run in runs for lesson in sorted(run, key=lambda lesson: len(lesson.written))]
    return [lessons[at : at + size] for at in range(0, len(lessons), size)]


def collate(lessons: list[Lesson]) -> Batch:
    def padded(rows: list[Tensor], multiple: int, value: int = Mark.PAD) -> Tensor:
        # A CPU compiles its kernels anew for each shape, so the lengths are kept few.
        length = math.ceil(max(map(len, rows)) / multiple) * multiple
        return pad_sequence([*rows, rows[0].new_zeros(length, *rows[0].shape[1:])], True, value)[:-1]

    return Batch(
        padded([torch.tensor(lesson.inputs.tokens) for lesson in lessons], 8),
        padded([torch.tensor(lesson.inputs.roles) for lesson in lessons], 8),
        padded([torch.tensor(lesson.inputs.tree).view(-1, 3) for lesson in lessons], MAX_NODES, -1),
        *padded([torch.tensor(lesson.written) for lesson in lessons], 4).unbind(-1),
    )
