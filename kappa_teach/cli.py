"""The `kappa-teach` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from kappa_teach.commands import report
from kappa_teach.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = [*(sys.argv[1:] if arguments is None else arguments)]
    parser = argparse.ArgumentParser(
        prog="kappa-teach", description="Report on inter-rater agreement, and teach it."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    report.add_to(commands)
    if arguments[:1] != ["report"]:  # A report need not wait for the workshop to load.
        from kappa_teach.commands import workshop

        workshop.add_to(commands)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name must not crash an old terminal.
    try:
        options.run(options)
    except (InputError, OSError) as problem:
        print(f"kappa-teach: {problem}", file=sys.stderr)
        return 1
    return 0
