"""Train and score each ablation: `python -m models.summarizer.ablate CORPUS FOLDER`."""

import json
import shutil
import time
from pathlib import Path

import click
import numpy as np

from gloss.resources import weights
from gloss.summaries.model import Model
from models.summarizer.asking import MODES, summarize
from models.summarizer.examples import Example, held_out_functions
from models.summarizer.export import export
from models.summarizer.scores import margins, scores_of
from models.summarizer.storage import load_checkpoint
from models.summarizer.train import Stretch, train
from models.summarizer.variants import ABLATIONS


def _measure(corpus: Path, run: Path, minutes: float, examples: list[Example]) -> dict[str, object]:
    shutil.rmtree(run, ignore_errors=True)  # a run that was cut short starts again, so that all have the same time
    run.mkdir(parents=True)
    shutil.copy(weights("summarizer") / "vocabulary.json", run)
    variant = ABLATIONS[run.name]
    train(corpus, run, Stretch(minutes, cpu_time=True), variant)
    export(run, run)
    model, began = Model(run, threads=1), time.thread_time()
    written = {
        mode: [(summarize(model, each, memory, variant).text, each.summary) for each in examples]
        for mode, memory in MODES.items()
    }
    cost = {"steps": load_checkpoint(run)["step"], "ms": 1000 * (time.thread_time() - began) / (2 * len(examples))}
    shutil.rmtree(run)
    return cost | {mode: scores_of(pairs).tolist() for mode, pairs in written.items()}


@click.command(context_settings={"show_default": True})
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(ABLATIONS)))
@click.option("--minutes", default=10.0, help="Of CPU time, for each.")
@click.option("--each-language", default=80, help="How many validation functions to score.")
def main(corpus: Path, folder: Path, names: tuple[str, ...], minutes: float, each_language: int) -> None:
    """Print each one's BLEU-4 / ROUGE-L less the shipped design's. Results kept in FOLDER are not made again."""
    examples = held_out_functions(corpus, "valid", each_language)
    results = {}
    for name in dict.fromkeys(["shipped", *(names or ABLATIONS)]):
        if not (path := folder / f"{name}.json").exists():
            path.write_text(json.dumps(_measure(corpus, folder / name, minutes, examples)), encoding="utf-8")
        results[name] = json.loads(path.read_bytes())
    click.echo(f"| Design | Steps | {' | '.join(MODES)} | ms a summary |")
    for name, result in results.items():
        cells = []
        for mode in MODES:
            gains = np.array(result[mode]) - (0 if name == "shipped" else np.array(results["shipped"][mode]))
            cells.append("{:+.1f} / {:+.1f} (± {:.1f} / {:.1f})".format(*gains.mean(0), *margins(gains)))
        click.echo(f"| {name} | {result['steps']} | {' | '.join(cells)} | {result['ms']:.1f} |")


if __name__ == "__main__":
    main()
