"""The `verify` command. Only the module of the command that was asked for is imported."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from verify.cli.arguments import parser
from verify.errors import EvaluationError, InputError

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(words: Sequence[str] | None = None) -> int:
    """Exit status: 0 if all is as recorded, 1 if a claim failed, changed or is undecided, and 2 for bad input."""
    try:
        commands = parser()
        arguments = commands.parse_args(words)
        if arguments.command is None:
            commands.print_help()
            return 0
        passed: bool = getattr(import_module(f"verify.cli.{arguments.module}"), arguments.command)(arguments)
        sys.stdout.flush()
        return 0 if passed else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (InputError, EvaluationError, OSError) as error:
        print("verify:", *str(error).split(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("verify: interrupted", file=sys.stderr)
        return INTERRUPTED
