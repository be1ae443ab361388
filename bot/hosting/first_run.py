"""Asks for the bot's token when none is set, and saves it in `.env`."""

import re
import sys
from getpass import getpass
from pathlib import Path

from bot.hosting import signals
from bot.hosting.envfile import ENV_FILE, write_env_value
from bot.hosting.errors import PORTAL, SetupError
from bot.settings import bare_token

STEPS = f"""\
Twistkeeper needs a Discord bot token. To get one:

  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token and copy the token. Leave the privileged intents off."""

WITHOUT_TERMINAL = f"""{STEPS}
  3. Set DISCORD_TOKEN to it, in the environment or as a line DISCORD_TOKEN=... in {ENV_FILE}, and start again.

To try Twistkeeper without a token, run twistkeeper demo (or python3 run.py demo)."""


def ask_for_token() -> bool:
    """Saves the token that is typed in. Returns False if the host asks for the demo instead."""
    for misnamed in (".env.txt", "env.txt"):
        if Path(misnamed).is_file():
            raise SetupError(f"There is no DISCORD_TOKEN, and {misnamed} isn't read: rename it to {ENV_FILE}.")
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise SetupError(WITHOUT_TERMINAL)
    print(
        f"{STEPS}\n  3. Paste it here. It won't show as you paste.\n\nOr just press Enter, to try the demo instead.\n"
    )
    with signals.interrupting():
        token = _prompt()
    if token:
        write_env_value(ENV_FILE, "DISCORD_TOKEN", token)
        print(f"Saved in {ENV_FILE.resolve()}", flush=True)
    return bool(token)


def _prompt() -> str:
    while True:
        try:
            token = bare_token(getpass("Token: "))
        except EOFError:
            raise SetupError("\nNo token was given.") from None
        if not token or re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
            return token
        print("That isn't a bot token, which has two dots in it: it is on the Bot page, not the OAuth2 page.")
