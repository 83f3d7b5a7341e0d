"""From the manifest to scored weights: `python -m models.summarizer.reproduce FOLDER`."""

import subprocess
from pathlib import Path

import click

from models.summarizer.calibrate import calibrate
from models.summarizer.corpus import MANIFEST, build, find_clone, read_manifest
from models.summarizer.evaluate import evaluate
from models.summarizer.export import export
from models.summarizer.train import Stretch, train

SHIPPED_MINUTES = 340.0


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--manifest", type=click.Path(exists=True, path_type=Path), default=MANIFEST, show_default=False)
@click.option("--host", default="https://github.com", help="Where the manifest's OWNER/NAME are cloned from.")
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="Weights to start from, in place of T5's.")
@click.option("--minutes", default=SHIPPED_MINUTES, help="How long to train.")
def main(folder: Path, manifest: Path, host: str, start: Path | None, minutes: float) -> None:
    """Fetch each repository's commit that FOLDER/clones lacks, then write FOLDER/corpus, run and weights."""
    clones, corpus, run, weights = (folder / name for name in ("clones", "corpus", "run", "weights"))
    repositories = read_manifest(manifest)
    for each in repositories:
        if not find_clone(clones, each):
            partial = clones / "partial"
            subprocess.run(["git", "init", "--quiet", "--bare", partial], check=True)
            fetch = ["fetch", "--quiet", "--depth=1", "--end-of-options", f"{host}/{each.repository}", each.commit]
            subprocess.run(["git", "-C", partial, *fetch], check=True)
            partial.rename(clones / each.slug)
    build(clones, corpus, repositories)
    train(corpus, run, Stretch(minutes), start=start)
    export(run, weights)
    calibrate(corpus, weights)
    evaluate(corpus, weights, "test")


if __name__ == "__main__":
    main()
