import logging

import pytest

from bot.hosting.logs import RedactingFormatter, Redactor


def test_a_traceback_is_logged_without_the_token_or_the_password() -> None:
    formatter = RedactingFormatter(Redactor("abc.def.ghi", urls=["postgres://me:open%20sesame@localhost/games"]))
    error = ValueError("Bot abc.def.ghi was refused, and so was 'open sesame'")
    record = logging.makeLogRecord({"msg": "%s", "args": ("open%20sesame",), "exc_info": (ValueError, error, None)})
    assert formatter.format(record).endswith(": ***\nValueError: Bot *** was refused, and so was '***'")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("at postgres://me:hush@host/db", "at postgres://me:***@host/db"),
        ("at postgres://me:***@sh/hush@host/db", "at postgres://me:***@host/db"),
        ("at postgres://host/db?password=hush&sslmode=require", "at postgres://host/db?password=***&sslmode=require"),
        ("like postgresql://user:password@host/name", "like postgresql://user:password@host/name"),
        ("at http://127.0.0.1:8000/api/v10/users/@me", "at http://127.0.0.1:8000/api/v10/users/@me"),
    ],
)
def test_any_database_url_loses_its_password_and_nothing_else(text: str, shown: str) -> None:
    assert Redactor()(text) == shown


def test_a_short_password_does_not_eat_other_words() -> None:
    assert Redactor(urls=["postgres://me:at@host/db"])("Database password 'at'") == "Database password '***'"
