"""Turn a folder of clones into the corpus: `python -m models.summarizer.corpus CLONES CORPUS`."""

import csv
import dataclasses
import heapq
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path, PurePosixPath

import click

from gloss.cache import Cache, digest
from gloss.docstrings.descriptions import RETURN, descriptions
from gloss.git import GitError, git, read_blobs
from gloss.summaries.catalogue import Catalogue
from gloss.summaries.entries import Entry, entry_of, identity_of
from gloss.summaries.libraries import Libraries
from gloss.summaries.memory import NEIGHBOURS
from gloss.summaries.subject import subject_of
from gloss.syntax.definitions import Definition, definitions
from gloss.syntax.languages import language_of, languages
from gloss.syntax.source import Source, UnreadableSource, decode_source
from gloss.syntax.words import IDENTIFIER, words_of
from models.summarizer.cleaning import is_clean, is_generated, is_own_code
from models.summarizer.examples import UNDOCUMENTED, Example, line_of

MANIFEST = Path(__file__).with_name("manifest.csv")
ANY_LANGUAGE = "*"
MOST_PAIRS = 9000  # of one project
MAX_FILE_BYTES = 400_000
MAX_REPEATS = 3  # of one summary in a training project
UNDOCUMENTED_SAMPLE = 120  # of each project: they are what users ask about
FAR_RANK = 12  # neighbours from this rank on stand for a project with few doc comments
_RELATED = {"c": "cpp", "cpp": "c", "javascript": "typescript", "typescript": "javascript"}


@dataclasses.dataclass(frozen=True)
class Repository:
    repository: str
    commit: str
    language: str
    license: str
    split: str

    @property
    def slug(self) -> str:
        return self.repository.replace("/", "+")


def read_manifest(manifest: Path) -> list[Repository]:
    with manifest.open(encoding="utf-8", newline="") as rows:
        return [Repository(**row) for row in csv.DictReader(rows)]


def find_clone(clones: Path, repository: Repository) -> Path | None:
    """Return the git directory or work tree at OWNER/NAME or OWNER+NAME, or directly inside one of them."""
    folders = [clones / repository.repository, clones / repository.slug]
    candidates = [*folders, *(inner for folder in folders for inner in folder.glob("*"))]
    return next((each for each in candidates if (each / ".git").exists() or (each / "objects").is_dir()), None)


def _sources(clone: Path, repository: Repository) -> Iterator[tuple[str, Source]]:
    """Yield a project's own files, folder by folder in a seeded order, so that a part of it keeps its neighbours."""
    try:
        listing = git(clone, "ls-tree", "-rz", "--end-of-options", repository.commit)
    except GitError:
        click.echo(
            f"{repository.repository}: the clone lacks {repository.commit[:12]}; using its newest commit", err=True
        )
        listing = git(clone, "ls-tree", "-rz", "HEAD")
    main = repository.language
    wanted = languages() if main == ANY_LANGUAGE else (main, _RELATED.get(main))
    files = [
        (path, blob, language)
        for blob, path in re.findall(r"100\d+ blob (\w+)\t([^\0]+)", listing.decode(errors="replace"))
        if is_own_code(path) and (language := language_of(path)) and language.name in wanted
    ]
    files.sort(key=lambda file: digest(str(PurePosixPath(file[0]).parent)))
    for at in range(0, len(files), 200):
        batch = files[at : at + 200]
        for (path, _, language), data in zip(batch, read_blobs(clone, [blob for _, blob, _ in batch]), strict=True):
            openers = [opener.encode() for opener in (*language.doc_blocks, *language.doc_lines)] or [b'"""', b"'''"]
            if data and len(data) < MAX_FILE_BYTES and not is_generated(data) and any(each in data for each in openers):
                yield path, decode_source(data, language)


@cache
def _standard_libraries() -> Libraries:
    return Libraries(MANIFEST.parent, Cache("index"))


def extract(clone: Path, repository: Repository, limit: int) -> Iterator[Example]:
    files: dict[str, list[Entry]] = {}
    chosen: list[tuple[str, Source, Definition, str]] = []
    undocumented: list[tuple[str, Source, Definition, str]] = []
    repeats: Counter[str] = Counter()
    for path, source in _sources(clone, repository):
        try:
            found = [each for each in definitions(source) if not each.is_local]
        except UnreadableSource:
            continue
        documented = [each for each in found if each.doc]
        undocumented += [(path, source, each, "") for each in found if not (each.doc or each.node.has_error)]
        files[path] = [entry_of(source, definition) for definition in documented]
        for definition, entry in zip(documented, files[path], strict=True):
            if is_clean(entry.summary) and not definition.node.has_error:
                repeats[entry.summary] += 1
                if repeats[entry.summary] <= MAX_REPEATS or repository.split != "train":
                    chosen.append((path, source, definition, entry.summary))
        if len(chosen) >= limit:
            break
    chosen += heapq.nsmallest(UNDOCUMENTED_SAMPLE, undocumented, key=lambda each: identity_of(each[2]))
    catalogue, nothing = Catalogue(files), Catalogue({})
    imported_by = cache(_standard_libraries().imported_by)
    for path, source, definition, summary in chosen:
        subject = subject_of(source, definition)
        nearest = catalogue.neighbours(path, definition, subject.code, FAR_RANK + NEIGHBOURS)
        names = {RETURN, *IDENTIFIER.findall(definition.signature)} if definition.is_function else set()
        described = descriptions(definition.doc.text, subject.language) if definition.doc else {}
        libraries = imported_by(source)
        yield Example(
            project=repository.repository,
            subject=subject,
            summary=summary,
            descriptions={name: text for name, text in described.items() if name in names and is_clean(text, 2)},
            neighbours=nearest[:NEIGHBOURS],
            far_neighbours=nearest[FAR_RANK:],
            apis=catalogue.called(path, source, definition, subject.code, libraries),
            library_apis=[]
            if repository.split == "train"
            else nothing.called(path, source, definition, subject.code, libraries),
            has_twin=repeats[summary] > 1,
        )


def _lines(clones: Path, limit: int, repository: Repository) -> list[tuple[str, str, str]]:
    """Return each example as JSON, with a fingerprint of its code and one of its name and summary, if any."""
    if (clone := find_clone(clones, repository)) is None:
        click.echo(f"{repository.repository}: no clone; skipped", err=True)
        return []
    return [
        (
            example.fingerprint,
            example.summary and digest(*words_of(f"{example.subject.name} {example.summary}")),
            line_of(example),
        )
        for example in extract(clone, repository, limit)
    ]


def build(clones: Path, corpus: Path, repositories: list[Repository], limit: int = MOST_PAIRS, jobs: int = 2) -> None:
    # Held-out projects come first, and keep what they share with others.
    repositories = sorted(repositories, key=lambda each: (each.split == "train", digest(each.repository)))
    seen_code: set[str] = set()
    held_out: dict[str, str] = {}
    total = 0
    with ProcessPoolExecutor(jobs) as pool:
        for repository, lines in zip(repositories, pool.map(partial(_lines, clones, limit), repositories), strict=True):
            kept: list[str] = []
            bare: list[str] = []
            for code, wording, line in lines:
                if code not in seen_code and held_out.get(wording, repository.split) == repository.split:
                    seen_code.add(code)
                    (kept if wording else bare).append(line)
                    if wording and repository.split != "train":
                        held_out[wording] = repository.split
            for folder, written in ((repository.split, kept), (repository.split + UNDOCUMENTED, bare)):
                (corpus / folder).mkdir(parents=True, exist_ok=True)
                (corpus / folder / f"{repository.slug}.jsonl").write_text("".join(written), encoding="utf-8")
            total += len(kept)
            click.echo(
                f"{repository.repository} ({repository.language}, {repository.split}): {len(kept)}; {total} in all"
            )


@click.command()
@click.argument("clones", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("corpus", type=click.Path(file_okay=False, path_type=Path))
@click.option("--manifest", type=click.Path(exists=True, path_type=Path), default=MANIFEST)
@click.option("--limit", default=MOST_PAIRS, show_default=True, help="Stop reading a project at this many pairs.")
@click.option("--jobs", default=2, show_default=True)
def main(clones: Path, corpus: Path, manifest: Path, limit: int, jobs: int) -> None:
    """Write CORPUS/SPLIT/OWNER+NAME.jsonl for each repository of the manifest that is cloned in CLONES."""
    build(clones, corpus, read_manifest(manifest), limit, jobs)


if __name__ == "__main__":
    main()
