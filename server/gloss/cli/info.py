"""`gloss info`."""

import platform
from importlib.metadata import version

import click

from gloss import __version__
from gloss.cache import cache_folder, cache_size
from gloss.cli._output import json_option, print_json
from gloss.resources import MODELS
from gloss.syntax.languages import languages


@click.command("info")
@json_option
def command(as_json: bool) -> None:
    """Show versions, models, the execution provider and the cache."""
    from gloss.inference import RUNTIME_VERSION
    from gloss.summaries.model import load_model

    versions = {"gloss": __version__, "python": platform.python_version(), "onnxruntime": RUNTIME_VERSION}
    versions |= {name: version(name) for name in ("pygls", "tree-sitter")}
    models = {
        each.parent.name: sum(file.stat().st_size for file in each.iterdir())
        for each in sorted(MODELS.glob("*/weights"))
    }
    provider, size = load_model().provider, cache_size()
    if as_json:
        cache = {"folder": str(cache_folder()), "bytes": size}
        print_json(
            {
                "versions": versions,
                "languages": list(languages()),
                "models": models,
                "provider": provider,
                "cache": cache,
            }
        )
        return
    click.echo(f"Versions:  {', '.join(f'{name} {number}' for name, number in versions.items())}")
    click.echo(f"Languages: {', '.join(languages())}")
    click.echo(f"Models:    {', '.join(f'{name} ({size / 1e6:.1f} MB)' for name, size in models.items())}")
    click.echo(f"Provider:  {provider}")
    click.echo(f"Cache:     {cache_folder()} ({size / 1e6:.1f} MB)")
