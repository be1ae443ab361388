"""What a host can set, from the environment or a `.env` file."""

import os
import re
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator, model_validator

from bot.hosting.envfile import ENV_FILE, read_env_file, unwrap
from bot.hosting.errors import SetupError
from engine.store.database import DEFAULT_URL

MOST_SHARDS = 10_000


def bare_token(pasted: str) -> str:
    """The token without the "Bot " that Discord's documentation puts before it, and that discord.py adds itself."""
    return re.sub(r"(?i)^bot\s+", "", unwrap(pasted))


class Settings(BaseModel):
    """A field's description says what its value must be, and is shown to a host who gives a bad one."""

    model_config = ConfigDict(hide_input_in_errors=True)

    discord_token: SecretStr = Field(
        SecretStr(""), description="the token from the Bot page of Discord's developer portal, on one line"
    )
    database_url: str = Field(
        DEFAULT_URL,
        repr=False,
        pattern=r"^[^\x00-\x1f]+$",
        description=f"one line, such as {DEFAULT_URL} (with forward slashes on Windows too)",
    )
    discord_guild_id: int | None = Field(
        None, gt=0, lt=2**63, description="a server's id, in digits only (right-click the server, Copy Server ID)"
    )
    shard_count: int | None = Field(None, ge=1, le=MOST_SHARDS, description=f"a whole number from 1 to {MOST_SHARDS}")
    shard_ids: list[int] | None = Field(None, description="shard numbers, such as 0,1 or 0-3")
    commands_per_minute: int = Field(300, ge=0, description="a whole number, or 0 for no limit")
    backups_kept: int = Field(3, ge=0, le=7, description="a whole number from 1 to 7, or 0 for no daily backups")

    @classmethod
    def load(cls, env_file: Path = ENV_FILE) -> Self:
        """The environment's values, then the file's, then the defaults. An empty value is no value."""
        saved = read_env_file(env_file)
        environment = {name.lower(): value for name, value in os.environ.items() if value}
        values: dict[str, Any] = {
            name: unwrap(environment.get(name, "")) or saved.get(name, field.default)
            for name, field in cls.model_fields.items()
        }
        try:
            return cls(**values)
        except ValidationError as error:
            if where := error.errors()[0]["loc"]:
                name = str(where[0])
                raise SetupError(f"{name.upper()} must be {cls.model_fields[name].description}.") from None
            raise SetupError(str(error.errors()[0]["ctx"]["error"])) from None

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, token: SecretStr) -> SecretStr:
        bare = bare_token(token.get_secret_value())
        if not re.fullmatch(r"[!-~]*", bare):
            raise ValueError("not a token")
        return SecretStr(bare)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed_shards(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        shards: set[int] = set()
        for part in value.strip("[],; ").replace(";", ",").split(","):
            span = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?", part)
            if not span or not (listed := range(int(span[1]), int(span[2] or span[1]) + 1)):
                raise ValueError("not a list of shards")
            shards.update(listed)
        return sorted(shards)

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together.")
        if any(shard not in range(self.shard_count) for shard in self.shard_ids):
            raise ValueError(f"SHARD_IDS must be from 0 to {self.shard_count - 1}, one less than SHARD_COUNT.")
        return self
