"""Train CodePtr on the summariser's corpus: `python -m models.codeptr.train CORPUS FILE`."""

import random
import time
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path

import click
import torch

from gloss.summaries.subject import Subject
from models.codeptr.inputs import MAX_SUMMARY, Inputs, Words, tokens_of
from models.codeptr.network import CodePtr
from models.summarizer.examples import Example, parse_example, read_projects

BATCH, POOL = 64, 32
RATE = 2e-3
VOCABULARY_SAMPLE = 60_000


def _examples(corpus: Path) -> Iterator[Example]:
    projects, chance = read_projects(corpus, "train"), random.Random(0)
    weights = list(accumulate(len(lines) ** 0.5 for lines in projects))
    while True:
        yield parse_example(chance.choice(chance.choices(projects, cum_weights=weights)[0]))


def _batches(examples: Iterator[Example], words: Words) -> Iterator[tuple[list[Inputs], list[list[int]]]]:
    chance = random.Random(0)
    while True:
        pool = [(words.inputs(each.subject), each.summary) for each in (next(examples) for _ in range(BATCH * POOL))]
        pool.sort(key=lambda pair: len(pair[0].source))
        for at in chance.sample(range(0, len(pool), BATCH), POOL):
            batch = pool[at : at + BATCH]
            summaries = [words.ids(tokens_of(summary)[:MAX_SUMMARY], inputs.unlisted) for inputs, summary in batch]
            yield [inputs for inputs, _ in batch], summaries


def load_codeptr(path: Path) -> Callable[[Subject], str]:
    stored = torch.load(path)
    words = Words(stored["read"], stored["written"])
    network = CodePtr(len(words.read), len(words.written)).eval()
    network.load_state_dict(stored["network"])

    def summarize(subject: Subject) -> str:
        inputs = words.inputs(subject)
        return words.sentence(network.write(inputs), inputs.unlisted)

    return summarize


@click.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--minutes", default=60.0, show_default=True, help="Of CPU time.")
def main(corpus: Path, file: Path, minutes: float) -> None:
    """Write the model to FILE, which `models.summarizer.evaluate --codeptr` reads."""
    torch.manual_seed(0)
    file.parent.mkdir(parents=True, exist_ok=True)
    examples = _examples(corpus)
    words = Words.of(next(examples) for _ in range(VOCABULARY_SAMPLE))
    network = CodePtr(len(words.read), len(words.written))
    optimizer = torch.optim.Adam(network.parameters(), RATE, fused=True)
    began = time.process_time()
    for step, batch in enumerate(_batches(examples, words), 1):
        loss = network(*batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        optimizer.zero_grad()
        left = 1 - (time.process_time() - began) / (60 * minutes)
        optimizer.param_groups[0]["lr"] = RATE * min(1.0, 2 * left)
        if step % 200 == 0 or left <= 0:
            click.echo(f"step {step}, {minutes * (1 - left):.1f} min: loss {loss.item():.3f}")
            torch.save({"read": words.read, "written": words.written, "network": network.state_dict()}, file)
        if left <= 0:
            break


if __name__ == "__main__":
    main()
