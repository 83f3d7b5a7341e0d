"""Teach the shipped model a team's words: `python -m models.summarizer.finetune WEIGHTS REPOSITORY...`."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from gloss.git import GitError
from gloss.resources import weights as shipped_weights
from models.summarizer.calibrate import calibrate
from models.summarizer.corpus import ANY_LANGUAGE, Repository, extract
from models.summarizer.evaluate import evaluate
from models.summarizer.examples import line_of
from models.summarizer.export import export
from models.summarizer.train import Stretch, train

FEWEST_PAIRS = 50
MOST_PAIRS = 50_000  # of one repository
MOST_PASSES = 3  # after which a model learns the sentences by heart
RATES = (2e-3, 0.0)


def _pairs(repositories: tuple[Path, ...]) -> list[str]:
    try:
        found = {
            example.fingerprint: line_of(example)
            for path in repositories
            for example in extract(path, Repository(path.resolve().name, "HEAD", ANY_LANGUAGE, "", "valid"), MOST_PAIRS)
            if example.summary
        }
    except GitError as error:
        raise click.ClickException(str(error)) from error
    if len(found) < FEWEST_PAIRS:
        raise click.ClickException(f"found {len(found)} usable doc comments; fine-tuning needs {FEWEST_PAIRS}")
    return random.Random(0).sample(list(found.values()), len(found))


@click.command(context_settings={"show_default": True})
@click.argument("weights", type=click.Path(file_okay=False, path_type=Path))
@click.argument("repositories", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--minutes", default=30.0, help="Train for no longer than this.")
def main(weights: Path, repositories: tuple[Path, ...], minutes: float) -> None:
    """Learn from the doc comments committed in REPOSITORIES, and write the model to WEIGHTS. A tenth is held out."""
    pairs, shipped = _pairs(repositories), shipped_weights("summarizer")
    with TemporaryDirectory() as scratch:
        corpus, run = Path(scratch), Path(scratch, "run")
        for split, lines in (("valid", pairs[: len(pairs) // 10]), ("train", pairs[len(pairs) // 10 :])):
            (corpus / split).mkdir()
            (corpus / split / "ours.jsonl").write_text("".join(lines), encoding="utf-8")
        steps = MOST_PASSES * len(pairs) // Stretch.batch
        train(corpus, run, Stretch(minutes, RATES, labelled=0.0, steps=steps), start=shipped)
        export(run, weights)
        calibrate(corpus, weights)
        for folder in (shipped, weights):
            click.echo(f"\n{folder}, on the held-out tenth:")
            evaluate(corpus, folder, "valid")
    click.echo(f"\nTo use it, set `summaryModel` to {weights.resolve()}")


if __name__ == "__main__":
    main()
