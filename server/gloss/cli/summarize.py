"""`gloss summarize`."""

import sys
from collections.abc import Iterator

import click
from tqdm import tqdm

from gloss.cli._output import json_option, print_json
from gloss.cli._targets import Group, Target, find_targets, model_option, progress
from gloss.summaries.confidence import Answer
from gloss.syntax.definitions import Definition
from gloss.syntax.source import UnreadableSource, read_source


@click.command("summarize")
@click.argument("targets", metavar="TARGET...", nargs=-1, required=True)
@click.option("--no-memory", is_flag=True, help="Use none of the project's own doc comments.")
@model_option
@json_option
def command(targets: tuple[str, ...], no_memory: bool, model: str | None, as_json: bool) -> None:
    """Summarise each undocumented definition. A TARGET is a file, a folder or FILE:LINE."""
    refused: list[Target] = []
    count = 0
    for group in find_targets(targets, {"summaryModel": model}):
        for target, definition, answer in _summaries(group, not no_memory, refused):
            count += 1
            with tqdm.external_write_mode():
                _print(target, definition, answer, as_json)
    if any(target.named for target in refused):
        sys.exit(2)
    if not count:
        click.echo("Found no undocumented definition.", err=True)


def _summaries(group: Group, memory: bool, refused: list[Target]) -> Iterator[tuple[Target, Definition, Answer]]:
    project = None
    with progress(None, "Summarising", "file") as bar:
        bar.total = len(group.targets)
        for target in group.targets.values():
            try:
                source = read_source(target.path)
                wanted = target.undocumented(source)
            except UnreadableSource as error:
                refused.append(target)
                tqdm.write(f"Skipped {target.shown}: {error}.", sys.stderr)
                continue
            if wanted:
                project = project or group.project(memory)
                for definition, answer in zip(wanted, project.summarize_all(target.path, source, wanted), strict=True):
                    yield target, definition, answer
                    bar.update(0)
            bar.update()


def _print(target: Target, definition: Definition, answer: Answer, as_json: bool) -> None:
    if as_json:
        said = {"summary": answer.text, "confidence": answer.confidence, "confident": answer.confident}
        print_json(target.place(definition) | said)
    else:
        name = click.style(definition.qualified_name, bold=True)
        doubt = "" if answer.confident else click.style(" (unsure)", dim=True)
        click.echo(f"{click.format_filename(target.shown)}:{definition.line}: {name}: {answer.text}{doubt}")
