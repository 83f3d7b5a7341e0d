"""Putting the server together, and running it."""

import logging

from gloss.lsp import commands, doc_actions, doc_completion, doc_diagnostics, hover, sync
from gloss.lsp.server import Server

FEATURES = (sync, hover, commands, doc_actions, doc_completion, doc_diagnostics)


def serve() -> None:
    """Speak LSP over standard input and output until the client leaves."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    # A cancellation that comes after the reply is normal, and pygls warns of each.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server = Server()
    for feature in FEATURES:
        feature.register(server)
    try:
        server.start_io()
    finally:
        server.workers.stop()
