"""Replays clones from git alone: `python -m models.reviewers.evaluate_git CLONE...`."""

import math
from pathlib import Path

import click

from gloss.branch import resolve
from gloss.reviewers.commits import newest_commits
from gloss.reviewers.git_history import read_changes
from gloss.reviewers.objectives import shipped_factors
from models.reviewers.baselines import MostActive, RevFinder
from models.reviewers.evaluate import first_hits, print_heading, print_row, scores
from models.reviewers.replay import Project, first_hit

COMMITS = 300


@click.command()
@click.argument("clones", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(clones: tuple[Path, ...]) -> None:
    """For each clone's newest commits, a hit is whoever merged the commit or is named in its review trailers."""
    print_heading(["Clone", "Gloss", "Most active", "RevFinder"])
    for root in clones:
        tip = resolve(root, "HEAD")
        log = read_changes(root, newest_commits(root, tip, frozenset()), tip, frozenset())
        changes = sorted((change for change in log.changes if change.files), key=lambda change: change.created)
        project = Project(tip[:8], changes, [], timed=False)
        project.splits["test"] = project.splits["test"][-COMMITS:]
        found = [first_hits(project.samples("test", math.inf), shipped_factors())]
        for baseline in (MostActive(project), RevFinder(project)):
            found.append([first_hit(baseline.rank(case), case.answered) for case in project.cases("test", math.inf)])
        print_row([f"{root} at {project.name}", *(scores(hits)[-1] for hits in found)])


if __name__ == "__main__":
    main()
