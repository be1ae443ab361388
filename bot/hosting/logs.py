"""Sends the log to standard error, with the token and any database password blanked."""

import logging
import re
import sys
import threading
from collections.abc import Iterable
from urllib.parse import quote, unquote

# A password before a URL's host, or in its query. The first pattern skips a web address with a port, and the
# example URL that our own messages give.
_URL_PASSWORDS = (r"((?<!http)(?<!https)://[^:/\s]*:)(?!password@host/)(\S+)(?=@)", r"(?i)([?&]\w*password=)([^&\s]+)")
# discord.py logs these at every start. They don't apply, since the bot has no voice and reads no messages.
_IRRELEVANT = ("voice will NOT be supported", "message content intent is missing", "logging in using static token")


class Redactor:
    """Blanks the given secrets wherever they appear, and the password of any database URL."""

    def __init__(self, *known: str, urls: Iterable[str] = ()) -> None:
        passwords = [found[2] for url in urls for pattern in _URL_PASSWORDS for found in re.finditer(pattern, url)]
        plain = {*known, *passwords, *map(unquote, passwords)} - {""}
        secrets = sorted(plain | {quote(secret, safe="") for secret in plain}, key=len, reverse=True)
        # A short password is blanked only as a whole word, or it would eat the rest of the log.
        self._secrets = [re.escape(s) if len(s) > 8 else rf"(?<!\w){re.escape(s)}(?!\w)" for s in secrets]

    def __call__(self, text: str) -> str:
        for pattern in self._secrets:
            text = re.sub(pattern, "***", text)
        for pattern in _URL_PASSWORDS:
            text = re.sub(pattern, r"\1***", text)
        return text


class RedactingFormatter(logging.Formatter):
    def __init__(self, redact: Redactor) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._redact = redact

    def format(self, record: logging.LogRecord) -> str:
        return self._redact(super().format(record))


def start(redact: Redactor, level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(redact))
    handler.addFilter(_worth_reading)
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # Python prints these three kinds by itself, past the formatter.
    logging.captureWarnings(True)
    sys.excepthook = lambda _, error, __: logging.critical("Stopped by a fault", exc_info=error)
    threading.excepthook = lambda crash: logging.error("A thread failed", exc_info=crash.exc_value)


def _worth_reading(record: logging.LogRecord) -> bool:
    if record.name == "discord.shard" and record.exc_info and isinstance(error := record.exc_info[1], OSError):
        # discord.py keeps trying while the network is down, with a traceback each time.
        record.msg, record.args, record.exc_info = "%s (%s)", (record.getMessage(), error), None
    return not (record.name.startswith("discord.") and any(text in str(record.msg) for text in _IRRELEVANT))
