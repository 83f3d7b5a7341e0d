"""Score exported weights on held-out projects: `python -m models.summarizer.evaluate CORPUS WEIGHTS`."""

import json
from pathlib import Path
from statistics import mean
from typing import Any

import click

from gloss.summaries.confidence import is_worth_showing
from gloss.summaries.model import Model
from gloss.syntax.words import split_identifier
from models.codeptr.train import load_codeptr
from models.summarizer.asking import MODES, summarize
from models.summarizer.examples import held_out_functions
from models.summarizer.scores import margins, scores_of

EACH_LANGUAGE = 200


def _row(label: str, pairs: list[tuple[str, str]], intervals: bool = False) -> str:
    if not pairs:
        return f"{label:<38} none"
    scores = scores_of(pairs)
    row = f"{label:<38} {len(pairs):>5}  {scores[:, 0].mean():5.1f} / {scores[:, 1].mean():4.1f}"
    return row + "  ± {:.1f} / {:.1f}".format(*margins(scores)) if intervals else row


def evaluate(
    corpus: Path,
    weights: Path,
    split: str,
    each_language: int = EACH_LANGUAGE,
    codeptr: Path | None = None,
    outputs: Path | None = None,
) -> None:
    model, examples = Model(weights, threads=1), held_out_functions(corpus, split, each_language)
    written = {
        "the name, split": [f"{' '.join(split_identifier(each.subject.name))}." for each in examples],
        "nearest summary": [each.neighbours[0].summary if each.neighbours else "" for each in examples],
    }
    if codeptr:
        written["CodePtr"] = list(map(load_codeptr(codeptr), (each.subject for each in examples)))
    answers = {mode: [summarize(model, each, memory) for each in examples] for mode, memory in MODES.items()}
    written |= {label: [answer.text for answer in each] for label, each in answers.items()}
    for label, texts in written.items():
        rows = [(text, each.summary, each) for text, each in zip(texts, examples, strict=True)]
        click.echo(_row(label, [row[:2] for row in rows], intervals=True))
        click.echo(_row("  with no twin in the project", [row[:2] for row in rows if not row[2].has_twin]))
        if label in answers:
            confident = [answer.confident for answer in answers[label]]
            shown = mean(map(is_worth_showing, answers[label], (each.subject.name for each in examples)))
            for name, kept in (
                (f"  confident ({mean(confident):.0%}; {shown:.0%} on hover)", True),
                ("  unsure", False),
            ):
                click.echo(_row(name, [row[:2] for row, sure in zip(rows, confident, strict=True) if sure == kept]))
        if label != "the name, split":
            for language in sorted({each.subject.language for each in examples}):
                click.echo(_row(f"  {language}", [row[:2] for row in rows if row[2].subject.language == language]))
    if outputs:
        records = (
            {
                "project": each.project,
                "language": each.subject.language,
                "code": each.subject.code,
                "author": each.summary,
            }
            | {label: found[index] for label, found in answers.items()}
            for index, each in enumerate(examples)
        )
        outputs.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")


@click.command(context_settings={"show_default": True})
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("weights", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["valid", "test"]), default="valid")
@click.option("--each-language", default=EACH_LANGUAGE, help="How many functions to score.")
@click.option("--codeptr", type=click.Path(exists=True, path_type=Path), help="Score this trained CodePtr too.")
@click.option("--outputs", type=click.Path(dir_okay=False, path_type=Path), help="Keep each answer, as JSON Lines.")
def main(**options: Any) -> None:
    """Print BLEU-4 / ROUGE-L beside the baselines, with 95% bootstrap intervals."""
    evaluate(**options)


if __name__ == "__main__":
    main()
