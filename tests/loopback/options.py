"""Turns what a person types or picks into an interaction's data, refusing what Discord's client would."""

from typing import Any

from tests.loopback.protocol import ADMINISTRATOR, EVERYONE, DriverError, Json
from tests.loopback.rest import Rest


class Options(Rest):
    def _chosen(self, item: Json, values: list[Any], resolved: Json, channel: Json) -> list[str]:
        most = item.get("max_values") or (len(item["options"]) if item["type"] == 22 else 1)
        least = 1 if item.get("min_values") is None else item["min_values"]
        if not least <= len(values) <= most:
            raise DriverError(f"wrong number of values for {item['custom_id']!r}")
        if "options" not in item:
            return [self._resolve(value, resolved, channel) for value in values]
        if unknown := set(values) - {o["value"] for o in item["options"]}:
            raise DriverError(f"{sorted(unknown)} not offered by {item['custom_id']!r}")
        return values

    def _resolve(self, value: Any, resolved: Json, channel: Json) -> str:
        if isinstance(value, tuple):
            kind, value = "attachments", self._attachment(*value)
        elif "username" in value:
            kind = "users"
            if guild_id := channel.get("guild_id"):
                member = {k: v for k, v in self._member(guild_id, value).items() if k != "user"}
                member["permissions"] = str(self._permissions(guild_id, value))
                resolved.setdefault("members", {})[value["id"]] = member
        elif "type" in value:
            kind, value = "channels", value | {"permissions": str(EVERYONE)}
        else:
            kind = "roles"
        resolved.setdefault(kind, {})[value["id"]] = value
        return str(value["id"])

    def _command_data(
        self, name: str, options: Json, user: Json, channel: Json, focused: str | None = None, force: bool = False
    ) -> Json:
        guild_id = channel.get("guild_id")
        first, *path = name.split()
        known = self.commands.get(guild_id, []) + self.commands.get(None, [])
        node = next((c for c in known if c["name"] == first and c["type"] == 1), None)
        if node is None:
            raise DriverError(f"/{first} was never synced")
        if (0 if guild_id else 1) not in (node.get("contexts") or (0, 1)):
            raise DriverError(f"/{first} is not offered in this context")
        if guild_id and not force and (needed := node.get("default_member_permissions")) is not None:
            needed = int(needed) or ADMINISTRATOR
            if self._permissions(guild_id, user) & needed != needed:
                raise DriverError(f"/{first} is hidden from {user['username']}")
        data: Json = {key: node[key] for key in ("id", "name", "type", "guild_id") if key in node} | {"resolved": {}}
        leaf = data
        for word in path:
            node = next((o for o in node.get("options", []) if o["name"] == word and o["type"] <= 2), None)
            if node is None:
                raise DriverError(f"/{name} does not exist")
            leaf["options"] = [{"name": word, "type": node["type"]}]
            leaf = leaf["options"][0]
        declared = {o["name"]: o for o in node.get("options", [])}
        missing = [n for n, o in declared.items() if o.get("required") and n not in options and not focused]
        if missing or set(options) - set(declared) or any(o["type"] <= 2 for o in declared.values()):
            raise DriverError(f"/{name} takes {list(declared)}, got {list(options)}")
        leaf["options"] = []
        for key, value in options.items():
            option = declared[key]
            entry = {"name": key, "type": option["type"], "value": value}
            if key == focused:
                if not option.get("autocomplete"):
                    raise DriverError(f"{key!r} has no autocomplete")
                entry["focused"] = True
            elif option["type"] in (6, 7, 8, 9, 11):
                entry["value"] = self._resolve(value, data["resolved"], channel)
            else:
                self._check_option(option, value)
            leaf["options"].append(entry)
        return data

    @staticmethod
    def _check_option(option: Json, value: Any) -> None:
        if type(value) not in {3: (str,), 4: (int,), 5: (bool,), 10: (int, float)}[option["type"]]:
            raise DriverError(f"{option['name']!r} has the wrong type")
        if option.get("choices") and value not in [c["value"] for c in option["choices"]]:
            raise DriverError(f"{value!r} is not a choice of {option['name']!r}")
        size, key, cap = (len(value), "length", 6000) if isinstance(value, str) else (value, "value", 2**53 - 1)
        if not option.get(f"min_{key}", -cap) <= size <= option.get(f"max_{key}", cap):
            raise DriverError(f"{option['name']!r} is out of range")
