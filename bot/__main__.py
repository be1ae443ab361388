"""The `twistkeeper` command. Each job imports what it needs, so that `--help` and `health` are quick."""

import argparse
import sys
from pathlib import Path

from bot.hosting import jobs
from bot.hosting.errors import SetupError


def port(text: str) -> int:
    if int(text) not in range(2**16):
        raise ValueError(text)
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="twistkeeper",
        description="A Discord bot for Sufficiently Advanced, second edition. With no command, runs the bot.",
        epilog="Settings come from the environment or a .env file: DISCORD_TOKEN, DATABASE_URL, DISCORD_GUILD_ID, "
        "SHARD_COUNT, SHARD_IDS, COMMANDS_PER_MINUTE and BACKUPS_KEPT.",
    )
    top.add_argument("--version", dest="job", action="store_const", const=jobs.version, help="show the version")
    top.set_defaults(job=jobs.run)
    commands = top.add_subparsers(title="commands", metavar="[COMMAND]")
    parsers = {}
    for job in (jobs.check, jobs.demo, jobs.backup, jobs.restore, jobs.move, jobs.health):
        command = commands.add_parser(job.__name__, help=job.__doc__, description=job.__doc__)
        command.set_defaults(job=job)
        parsers[job.__name__] = command
    parsers["demo"].add_argument("--port", type=port, help="the port on 127.0.0.1 (default: any free one)")
    parsers["demo"].add_argument(
        "--no-browser", dest="open_browser", action="store_false", help="only print the page's address"
    )
    parsers["backup"].add_argument(
        "target", metavar="FILE", nargs="?", help="a file, or a folder/ (default: backups/ by the database)"
    )
    parsers["restore"].add_argument("source", metavar="FILE", type=Path, help="a file made by backup")
    parsers["move"].add_argument("target_url", metavar="URL", help="such as postgresql://user:password@host/name")
    return top


def main() -> None:
    options = vars(parser().parse_args())
    try:
        options.pop("job")(**options)
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
