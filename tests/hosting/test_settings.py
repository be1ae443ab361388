import stat
from pathlib import Path

import pytest

from bot.hosting.envfile import write_env_value
from bot.hosting.errors import SetupError
from bot.settings import Settings

TOKEN = "MTAw.fake00.not-a-real-token"
URL = "postgresql://keeper:pa${s}#word@localhost/games"
CLEAN = f"# Café\nDISCORD_TOKEN={TOKEN}\nDATABASE_URL={URL}\nDISCORD_GUILD_ID=123456789012345678\n"


@pytest.fixture(autouse=True)
def _nothing_in_the_environment(monkeypatch: pytest.MonkeyPatch) -> None:
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


def load(folder: Path, content: str | bytes) -> Settings:
    (folder / ".env").write_bytes(content.encode() if isinstance(content, str) else content)
    return Settings.load(folder / ".env")


SAVED = {
    "clean": CLEAN,
    "byte order mark": CLEAN.partition("\n")[2].encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "ansi": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "appended to by PowerShell": CLEAN.partition("DISCORD_GUILD")[0].encode()
    + "DISCORD_GUILD_ID=123456789012345678\r\n".encode("utf-16-le"),
    "spaces": CLEAN.replace("=", " = ").replace("\n", "  \n  "),
    "export": CLEAN.replace("\nD", "\nexport D"),
    "lower case": CLEAN.replace("DISCORD_TOKEN", "discord_token"),
    "quotes": CLEAN.replace(TOKEN, f'"{TOKEN}"').replace(URL, f"'{URL}'"),
    "curly quotes": CLEAN.replace(TOKEN, f"“{TOKEN}”"),
    "Bot prefix": CLEAN.replace(TOKEN, f"Bot {TOKEN}"),
    "zero-width space": CLEAN.replace(TOKEN, f"{TOKEN}\u200b"),
    "comment after": CLEAN.replace(TOKEN, f"{TOKEN} # secret"),
    "comment for a value": f"{CLEAN}SHARD_COUNT= # none yet\n",
    "unknown key": f"{CLEAN}POSTGRES_PASSWORD=other\n",
    "another program's value of several lines": f'CERTIFICATE="one\ntwo"\n{CLEAN}',
    "empty values": f"{CLEAN}DISCORD_TOKEN=\nSHARD_IDS=''\nCOMMANDS_PER_MINUTE=\n",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_env_file_reads_the_same_however_it_was_saved(tmp_path: Path, content: str | bytes) -> None:
    assert load(tmp_path, content) == Settings(
        discord_token=TOKEN, database_url=URL, discord_guild_id=123456789012345678
    )


def test_the_example_file_changes_no_default_and_names_every_setting() -> None:
    example = Path(__file__).parents[2] / ".env.example"
    assert Settings.load(example) == Settings()
    assert [name for name in Settings.model_fields if f"{name.upper()}=" not in example.read_text()] == []


def test_a_name_in_the_environment_may_be_in_lower_case(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("backups_kept", "5")
    assert load(tmp_path, CLEAN).backups_kept == 5


def test_the_environment_wins_unless_it_is_empty(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DISCORD_GUILD_ID", '"7"')
    monkeypatch.setenv("DATABASE_URL", " ")
    settings = load(tmp_path, CLEAN)
    assert (settings.discord_guild_id, settings.database_url) == (7, URL)


@pytest.mark.parametrize(
    ("typed", "shards"), [("0", [0]), ("0,1", [0, 1]), ("0-3", [0, 1, 2, 3]), ("[3, 0 - 1]", [0, 1, 3])]
)
def test_shards_are_listed_or_given_as_ranges(tmp_path: Path, typed: str, shards: list[int]) -> None:
    assert load(tmp_path, f"SHARD_COUNT=4\nSHARD_IDS={typed}").shard_ids == shards


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("DISCORD_TOKEN=hush hush", "DISCORD_TOKEN must be"),
        ('DATABASE_URL="sqlite:///C:\\hush\\new.db"', "DATABASE_URL must be"),
        ("DISCORD_GUILD_ID=hush", "DISCORD_GUILD_ID must be"),
        ("COMMANDS_PER_MINUTE=-1", "COMMANDS_PER_MINUTE must be"),
        ("SHARD_COUNT=0", "SHARD_COUNT must be"),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=1-0", "SHARD_IDS must be shard numbers"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "SHARD_IDS must be from 0 to 1"),
        ("# Token\n\n\nhush.hush.hush", "Line 4 of"),
        ('A="one\ntwo"\n  # Token\nDISCORD_TOKEN="hush', "Line 4 of"),
        ("DISCORD_TOKEN: hush", "Line 1 of"),
    ],
)
def test_a_bad_value_is_named_but_never_quoted(tmp_path: Path, content: str, start: str) -> None:
    with pytest.raises(SetupError, match=f"^{start}") as refused:
        load(tmp_path, content)
    assert "hush" not in str(refused.value)


def test_printing_the_settings_shows_no_secret(tmp_path: Path) -> None:
    shown = repr(load(tmp_path, CLEAN))
    assert TOKEN not in shown
    assert "word" not in shown


def test_saving_a_token_keeps_the_other_lines_and_makes_the_file_private(tmp_path: Path) -> None:
    path = tmp_path / ".env"
    path.write_text("# Mine\r\nDISCORD_TOKEN=\r\nSHARD_COUNT=2", encoding="utf-16", newline="")
    write_env_value(path, "DISCORD_TOKEN", TOKEN)
    assert path.read_text() == f"# Mine\nSHARD_COUNT=2\nDISCORD_TOKEN={TOKEN}\n"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [path]
