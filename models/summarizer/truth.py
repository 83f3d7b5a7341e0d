"""How often a confident summary is true: `python -m models.summarizer.truth CORPUS WEIGHTS`."""

import random
from collections import Counter
from pathlib import Path

import click

from gloss.summaries.confidence import is_worth_showing
from gloss.summaries.model import Model
from models.summarizer.asking import MODES, summarize
from models.summarizer.examples import UNDOCUMENTED, held_out_functions
from models.summarizer.twins import has_opposite
from models.summarizer.verdicts import Verdicts, unjudged_option

READ = 200  # confident summaries of each set


@click.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("weights", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["valid", "test"]), default="valid", show_default=True)
@unjudged_option
def main(corpus: Path, weights: Path, split: str, unjudged: Path | None) -> None:
    """Draw functions at random until 200 have a confident summary, and count the verdicts on those."""
    model, verdicts = Model(weights, threads=1), Verdicts()
    documented, bare = (held_out_functions(corpus, each, 200) for each in (split, split + UNDOCUMENTED))
    sets = {f"documented, {mode}": (documented, memory) for mode, memory in MODES.items()}
    sets |= {f"undocumented, {mode}": (bare, memory) for mode, memory in MODES.items()}
    sets["near twins, with memory"] = held_out_functions(corpus, split, 60, has_opposite), True
    for label, (examples, memory) in sets.items():
        found: Counter[str] = Counter()
        drawn = shown = 0
        for example in random.Random(0).sample(examples, len(examples)):
            answer = summarize(model, example, memory)
            drawn, shown = drawn + 1, shown + is_worth_showing(answer, example.subject.name)
            if answer.confident:
                found[verdicts.on(example, answer.text) or "unjudged"] += 1
            if found.total() == READ:
                break
        counts = ", ".join(f"{count} {verdict}" for verdict, count in found.most_common())
        click.echo(f"{label}: {drawn} drawn, {shown} shown on hover, {found.total()} confident: {counts}")
    verdicts.write_unjudged(unjudged)


if __name__ == "__main__":
    main()
