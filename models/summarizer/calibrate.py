"""Fit the confidence on validation projects: `python -m models.summarizer.calibrate CORPUS WEIGHTS`."""

import dataclasses
import json
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from sklearn.linear_model import LogisticRegression

from gloss.summaries.confidence import Calibration, Scale
from gloss.summaries.evidence import Evidence
from gloss.summaries.inputs import SUMMARY
from gloss.summaries.model import Model
from models.summarizer.asking import ask
from models.summarizer.cleaning import informative
from models.summarizer.examples import UNDOCUMENTED, held_out_functions
from models.summarizer.scores import rouge_l
from models.summarizer.verdicts import Verdicts, unjudged_option

CLOSE = 40.0  # the ROUGE-L from which a description counts as close to the author's
CONFIDENT_SUMMARIES, CONFIDENT_DESCRIPTIONS = 0.77, 0.5  # the hover then shows for over 60%
FEWEST_LABELS = 500
EACH_LANGUAGE = 100


class Outcome(NamedTuple):
    evidence: Evidence
    good: bool | None  # None if there is no verdict
    group: tuple[bool, bool]  # whether the function has a doc comment, and whether it was given memory


def _fit(outcomes: list[Outcome], share: float, before: Scale) -> Scale:
    """Fit the weights, then set the threshold that this share of documented functions pass, with memory or without."""
    labelled = [(each.evidence.signals, each.good) for each in outcomes if each.good is not None]
    scale = before
    # Only a sentence that an earlier model wrote too has a verdict, and those few are the easy ones.
    if len(labelled) >= max(FEWEST_LABELS, 0.9 * len(outcomes)):
        fitted = LogisticRegression(fit_intercept=False, C=1.0, max_iter=2000).fit(*zip(*labelled, strict=True))
        scale = Scale(fitted.coef_[0].round(4).tolist(), 1.0)
    groups = [
        [0.0 if each.evidence.flawed else scale.confidence(each.evidence) for each in outcomes if each.group == group]
        for group in ((True, False), (True, True))
    ]
    thresholds = [round(float(np.quantile(group, 1 - share)), 3) for group in groups if group]
    # On code that the model knows well, a share would set the bar needlessly high.
    return Scale(scale.weights, min([*thresholds, scale.threshold]))


def calibrate(corpus: Path, weights: Path, each_language: int = EACH_LANGUAGE, unjudged: Path | None = None) -> None:
    model, verdicts = Model(weights, threads=1), Verdicts()
    summaries: list[Outcome] = []
    descriptions: list[Outcome] = []
    examples = held_out_functions(corpus, "valid", each_language)
    if (corpus / f"valid{UNDOCUMENTED}").is_dir():
        examples += held_out_functions(corpus, f"valid{UNDOCUMENTED}", each_language // 2)
    for example in examples:
        wanted = dict(informative(example.descriptions)[-2:])
        for memory in (False, True):
            group = bool(example.summary), memory
            (draft, evidence), *described = ask(model, example, memory, [SUMMARY, *wanted])
            verdict = verdicts.on(example, draft.text)
            summaries.append(Outcome(evidence, verdict == "true" if verdict else None, group))
            for (draft, evidence), author in zip(described, wanted.values(), strict=True):
                descriptions.append(Outcome(evidence, rouge_l(draft.text, author) >= CLOSE, group))
    calibration = Calibration(
        _fit(summaries, CONFIDENT_SUMMARIES, model.calibration.summary),
        _fit(descriptions, CONFIDENT_DESCRIPTIONS, model.calibration.description),
    )
    (weights / "calibration.json").write_text(f"{json.dumps(dataclasses.asdict(calibration))}\n", encoding="utf-8")
    verdicts.write_unjudged(unjudged)
    judged = sum(each.good is not None for each in summaries)
    click.echo(
        f"{judged} of {len(summaries)} summaries have a verdict; the threshold is {calibration.summary.threshold}"
    )


@click.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("weights", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--each-language", default=EACH_LANGUAGE, show_default=True, help="How many functions to fit on.")
@unjudged_option
def main(corpus: Path, weights: Path, each_language: int, unjudged: Path | None) -> None:
    """Write WEIGHTS/calibration.json. With too few labels to fit on, only its thresholds change."""
    calibrate(corpus, weights, each_language, unjudged)


if __name__ == "__main__":
    main()
