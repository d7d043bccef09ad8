"""The `panfire` command. Nothing heavy is imported until it is known what was asked for."""

import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from panfire.model.core.errors import PanfireError

CAMPAIGN, EXCHANGE = "panfire.model.campaign.commands", "panfire.model.exchange.commands"
PACKS = "panfire.model.exchange.packs.commands"

# Each command's module holds `add_NAME_arguments(parser)` and `run_NAME(args)`.
COMMANDS = {
    "new": (PACKS, "Make a campaign. It never overwrites."),
    "packs": (PACKS, "List the packs that a new campaign can start with."),
    "generate": (CAMPAIGN, "Add random legal characters, gear and all."),
    "print": ("panfire.gui.printing.command", "Print sheets, cards, tables, pages or handouts to a PDF."),
    "export": (EXCHANGE, "Write a campaign or a pack as JSON, or its notebook as Markdown."),
    "import": (EXCHANGE, "Add Panfire JSON, a pack, or the tables, monsters and notes in documents."),
    "find": ("panfire.model.campaign.asking", "Find pages, characters, tables and more, best match first."),
    "roll": ("panfire.model.campaign.asking", "Roll dice or one of a campaign's tables. Nothing is logged."),
    "check": (CAMPAIGN, "Test the database and every record."),
    "backups": (CAMPAIGN, "List a campaign's backups, or restore one."),
}
# Release 1 took any start of these flags. Newer ones begin alike, which would make `--keep` or `--pa` ambiguous.
_OLDER_FLAGS = {"export": ("--character", "--party", "--table"), "import": ("--keep-both",), "print": ("--name",)}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, _one_line(f"{message}. See “{self.prog} --help”."))


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run_command(words[0], words[1:]) if words and words[0] in COMMANDS else _open_window(words)
        if sys.stdout:
            sys.stdout.flush()
    except PanfireError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    except OSError as error:
        # Whatever is still buffered would fail again, noisily, as Python exits.
        sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
        if isinstance(error, BrokenPipeError):
            return 1
        return _fail(f"{error.filename or 'The output cannot be written'}: {error.strerror or error}.")
    return status


def _one_line(message: str) -> str:
    return f"panfire: {' '.join(message.splitlines())}\n"


def _fail(message: str, status: int = 1) -> int:
    print(_one_line(message), end="", file=sys.stderr)
    return status


def _run_command(name: str, words: list[str]) -> int:
    home, purpose = COMMANDS[name]
    module = import_module(home)
    parser = Parser(prog=f"panfire {name}", description=purpose)
    if name != "packs":
        parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="a .panfire file")
    getattr(module, f"add_{name}_arguments")(parser)
    args = parser.parse_intermixed_args(_spelled_out(words, _OLDER_FLAGS.get(name, ())))
    with _passing_on_news():
        return int(getattr(module, f"run_{name}")(args) or 0)


def _spelled_out(words: list[str], flags: Sequence[str]) -> list[str]:
    end = words.index("--") if "--" in words else len(words)
    spelled = []
    for word in words[:end]:
        start, equals, value = word.partition("=")
        meant = [flag for flag in flags if len(start) > len("--") and flag.startswith(start)]
        spelled.append(meant[0] + equals + value if meant else word)
    return spelled + words[end:]


@contextmanager
def _passing_on_news() -> Iterator[None]:
    """What storage has to tell goes to standard error: as warnings, or within a failure's one line."""
    import logging

    news: list[str] = []

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            news.append(record.getMessage())

    logger, listener = logging.getLogger("panfire"), Listener()
    logger.addHandler(listener)
    try:
        yield
    except PanfireError as error:
        error.args = (" ".join([str(error), *(line for line in news if line not in str(error))]),)
        news.clear()
        raise
    finally:
        logger.removeHandler(listener)
        for line in news:
            print(_one_line(f"warning: {line}"), end="", file=sys.stderr)


def _open_window(words: list[str]) -> int:
    parser = Parser(
        prog="panfire",
        usage="panfire [CAMPAIGN]\n       panfire COMMAND CAMPAIGN [OPTIONS]",
        description="An offline character sheet and GM screen for PANCAKES and the Peril System.",
        epilog="commands, which need no display (each has its own --help):\n"
        + "\n".join(f"  {name:10}{purpose}" for name, (_, purpose) in COMMANDS.items()),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("campaign", type=Path, nargs="?", metavar="CAMPAIGN", help="a .panfire file to open")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    if len(words) > 1 and not words[0].startswith("-") and not Path(words[0]).suffix:
        parser.error(f"there is no command “{words[0]}”, only {', '.join(COMMANDS)}")
    args = parser.parse_args(words)
    if args.version:
        from importlib.metadata import version

        print(f"Panfire {version('panfire')}")
        return 0
    from panfire.gui.app import run

    return run(args.campaign)
