"""`gloss serve`."""

import gc
import os

import click


@click.command("serve")
@click.option("--stdio", is_flag=True, expose_value=False, help="Accepted for editors that pass it.")
def command() -> None:
    """Run the language server over standard input and output."""
    # No matrix here is large, and the threads that numpy would start for one spin while the model loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage, so the collector would only slow the start.
    gc.disable()
    from gloss.lsp.main import serve

    gc.freeze()
    gc.enable()
    serve()
