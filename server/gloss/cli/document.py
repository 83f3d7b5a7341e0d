"""`gloss document`."""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import click
from tqdm import tqdm

from gloss.cli._output import json_option, print_json
from gloss.cli._targets import Group, Target, find_targets, model_option, progress
from gloss.docstrings.coverage import documentable
from gloss.docstrings.documenter import Context, Documenter
from gloss.docstrings.planning import plan
from gloss.docstrings.precedents import Precedents
from gloss.docstrings.saving import NotSaved, SourceFile
from gloss.docstrings.scanning import Scanner
from gloss.docstrings.styles import STYLES
from gloss.docstrings.survey import Survey
from gloss.errors import GlossError
from gloss.syntax.definitions import Definition
from gloss.syntax.languages import Language
from gloss.syntax.source import UnreadableSource, read_source


@click.command("document")
@click.argument("targets", metavar="TARGET...", nargs=-1, required=True)
@click.option("--write", is_flag=True, help="Change the files, and print no diff.")
@click.option("--check", is_flag=True, help="List what is missing or wrong, and exit with 1 if anything is.")
@click.option("--update", is_flag=True, help="Also mend doc comments that disagree with their definitions.")
@click.option("--update-only", is_flag=True, help="Mend doc comments, and add none.")
@click.option("--all", "everything", is_flag=True, help="Write unsure summaries too, and document nested functions.")
@click.option("--style", type=click.Choice(list(STYLES), case_sensitive=False), help="For new comments.")
@click.option(
    "--fail-under", type=click.FloatRange(0, 100), default=100, metavar="PERCENT", help="Coverage for --check."
)
@model_option
@json_option
def command(
    targets: tuple[str, ...],
    write: bool,
    check: bool,
    update: bool,
    update_only: bool,
    everything: bool,
    style: str | None,
    fail_under: float,
    model: str | None,
    as_json: bool,
) -> None:
    """Add doc comments; prints a diff unless told to write. A TARGET is a file, a folder or FILE:LINE."""
    if write and check:
        raise click.UsageError("--write and --check cannot be used together.")
    run = _Run(write, not update_only, update or update_only, everything, as_json)
    for group in find_targets(targets, {"summaryModel": model}):
        run.over(group, style or "", run.check if check else run.document)
    click.echo(run.coverage() if check else run.summary(), err=as_json or not check)
    if run.counts["failed"]:
        sys.exit(2)
    if check and (run.counts["stale"] or (run.add and run.percent < fail_under)):
        sys.exit(1)


@dataclass
class _Run:
    write: bool
    add: bool
    update: bool
    everything: bool
    as_json: bool
    counts: Counter[str] = field(default_factory=Counter)

    def over(self, group: Group, style: str, work: Callable[[Target, Documenter], None]) -> None:
        project = cache(group.project)
        precedents: dict[tuple[str, ...], Precedents] = {}
        for target in progress(_each_file_once(group), "Documenting", "file"):
            try:
                survey = Survey(target.path, read_source(target.path))
                language = survey.source.language
                if (kin := tuple(language.styles)) not in precedents:
                    precedents[kin] = _precedents(group, language)
                work(target, Documenter(survey, Context(group.root, group.settings, project, precedents[kin], style)))
            except (UnreadableSource, NotSaved) as error:
                self.counts["failed"] += target.named or isinstance(error, NotSaved)
                tqdm.write(f"Skipped {target.shown}: {error}.", sys.stderr)

    def check(self, target: Target, documenter: Documenter) -> None:
        swept, chosen = self._definitions(target, documenter)
        for definition in dict.fromkeys([*swept, *chosen]):
            self.counts["documented" if definition.is_documented else "undocumented"] += 1
            drift = documenter.drifts.of(definition)
            if not definition.is_documented and self.add:
                self._report(target, definition, "undocumented", "it has no doc comment")
            elif drift.misleads or (drift and self.update):
                self.counts["stale"] += 1
                self._report(target, definition, "stale", drift.message)

    def document(self, target: Target, documenter: Documenter) -> None:
        source = documenter.survey.source
        swept, chosen = self._definitions(target, documenter)
        planned = plan(documenter, swept, chosen, self.update, self.everything, False if self.everything else None)
        if planned.changes:
            file, edits = SourceFile(target.path, source), [edit for _, edit in planned.changes]
            if self.write:
                file.replace(edits)
            elif not self.as_json:
                with tqdm.external_write_mode():
                    click.echo(file.diff(edits, Path(target.shown).as_posix().lstrip("/")), nl=False)
            self.counts["files"] += 1
        for status, definition, reason in [
            *(("updated" if each.is_documented else "added", each, "") for each, _ in planned.changes),
            *(("unsure", each, "") for each in planned.unsure),
            *(("declined", each, reason) for each, reason in planned.declined),
        ]:
            self.counts[status] += 1
            if self.as_json:
                self._report(target, definition, status, reason)
            elif reason:
                tqdm.write(f"Left {target.shown}:{definition.line} ({definition.name}): {reason}.", sys.stderr)

    @property
    def percent(self) -> float:
        total = self.counts["documented"] + self.counts["undocumented"]
        return 100 * self.counts["documented"] / total if total else 100

    def coverage(self) -> str:
        documented, stale = self.counts["documented"], self.counts["stale"]
        total = documented + self.counts["undocumented"]
        shown = int(self.percent * 10) / 10  # never rounded up to 100
        return f"Coverage: {shown}% ({documented} of {total} definitions have a doc comment); {stale} stale."

    def summary(self) -> str:
        added, updated, files, unsure = (self.counts[name] for name in ("added", "updated", "files", "unsure"))
        add, update = ("Added", "updated") if self.write else ("Would add", "update")
        done = f"{add} {_count(added, 'doc comment')} and {update} {updated}, in {_count(files, 'file')}."
        skipped = f" Skipped {_count(unsure, 'definition')} whose summary is not confident; --all writes those too."
        return (done if files else "Nothing to change.") + skipped * bool(unsure)

    def _definitions(self, target: Target, documenter: Documenter) -> tuple[list[Definition], list[Definition]]:
        """Return those that the whole file brings in, and those that were asked for by line."""
        survey = documenter.survey
        swept = documentable(survey, documenter.context.precedents.declared, self.everything) if target.whole else []
        chosen = [_at_line(target, survey, line) for line in target.lines]
        return [each for each in swept if self.add or each.is_documented], [
            each for each in chosen if self.add or each.is_documented
        ]

    def _report(self, target: Target, definition: Definition, status: str, message: str) -> None:
        with tqdm.external_write_mode():
            if self.as_json:
                print_json(target.place(definition) | {"status": status, "message": message})
            else:
                name = click.format_filename(target.shown)
                click.echo(f"{name}:{definition.line}: {definition.qualified_name}: {message}")


def _at_line(target: Target, survey: Survey, line: int) -> Definition:
    starts = survey.source.line_starts
    if not (0 < line <= len(starts) and (definition := survey.at(starts[line - 1]))):
        raise GlossError(f"{target.shown}:{line}: no definition is on this line")
    return definition


def _each_file_once(group: Group) -> list[Target]:
    return list({target.path.resolve(): target for target in group.targets.values()}.values())


def _precedents(group: Group, language: Language) -> Precedents:
    scanner = Scanner(group.root, group.settings, language)
    for _ in progress(scanner.scan(), "Reading doc comments", "file"):
        pass
    return scanner.precedents


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
