"""Checks payloads against Discord's own OpenAPI schema (github.com/discord/discord-api-spec)."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema_rs import Draft202012Validator, ValidationError

from tests.loopback.protocol import ApiError


def spec_from_env() -> Path | None:
    """The schema that DISCORD_OPENAPI points at, if it is set."""
    path = os.environ.get("DISCORD_OPENAPI")
    return Path(path).resolve(strict=True) if path else None


def validate(spec: Path, schema: str, body: Any) -> None:
    if errors := [leaf for error in _validator(spec, schema).iter_errors(_string_ids(body)) for leaf in _leaves(error)]:
        # Every other member of a union fails too, but only for being of another type.
        vague = ("type", "enum", "const", "required")
        worst = max(errors, key=lambda error: (error.kind.name not in vague, len(error.instance_path)))
        raise ApiError(400, 50035, f"Invalid Form Body: {worst.instance_path}: {worst.message[-80:]}")


def _leaves(error: ValidationError) -> list[ValidationError]:
    members = getattr(error.kind, "context", ())
    return [leaf for member in members for cause in member for leaf in _leaves(cause)] or [error]


@cache
def _components(spec: Path) -> Any:
    return json.loads(spec.read_bytes())["components"]


@cache
def _validator(spec: Path, schema: str) -> Draft202012Validator:
    return Draft202012Validator({"$ref": f"#/components/schemas/{schema}", "components": _components(spec)})


def _string_ids(node: Any, key: str = "") -> Any:
    """discord.py sends some snowflakes as numbers; Discord takes them but its schema wants strings."""
    if isinstance(node, list):
        return [_string_ids(item, key) for item in node]
    if isinstance(node, dict):
        has_snowflake = key in ("attachments", "default_values", "emoji")
        return {
            k: str(v)
            if isinstance(v, int) and (k.endswith("_id") or (k == "id" and has_snowflake))
            else _string_ids(v, k)
            for k, v in node.items()
        }
    return str(node) if key in ("users", "roles") and isinstance(node, int) else node
