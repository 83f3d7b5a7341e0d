"""The command line: argument parsing and printing only. Each command is the module of its name."""

import gc
import importlib
import pkgutil
from typing import Any

import click

from gloss import __version__
from gloss.errors import GlossError


class _Failure(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports only the command that is run, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (GlossError, OSError) as error:
            raise _Failure(str(error)) from error


@click.group("gloss", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Write the prose around code, offline."""
    gc.set_threshold(10_000)  # at the default of 700, a fifth of reading a large index goes on looking for cycles
