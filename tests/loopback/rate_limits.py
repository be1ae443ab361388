"""Discord's rate limits, with the headers and the 429s that its documentation describes.

Documented: 50 requests a second in all, which interactions' endpoints are exempt from, and buckets for each channel.
Assumed, since Discord doesn't publish them: that a channel's posts and edits share one bucket of 5 in 5 seconds, that
a window begins with its first request, and that no other route has a bucket.
"""

import math
import re
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from tests.loopback.protocol import Json, is_for_an_interaction

GLOBAL_REQUESTS, GLOBAL_SECONDS = 50, 1.0
CHANNEL_REQUESTS, CHANNEL_SECONDS = 5, 5.0
_POST_OR_EDIT = re.compile(r"(?:POST|PATCH) /channels/(\d+)/messages(?:/\d+)?")


@dataclass
class _Window:
    most: int
    seconds: float
    left: int = 0
    ends_at: float = -math.inf

    def take(self, now: float) -> bool:
        if now >= self.ends_at:
            self.left, self.ends_at = self.most, now + self.seconds
        if not self.left:
            return False
        self.left -= 1
        return True

    def seconds_left(self, now: float) -> float:
        """Rounded up, so that a client that waits so long isn't refused again."""
        return math.ceil(1000 * (self.ends_at - now)) / 1000


@dataclass(frozen=True)
class Verdict:
    """`refusal` is the body of the 429, if the request gets one."""

    headers: dict[str, str]
    refusal: Json | None = None


def _refused(headers: dict[str, str], scope: str, seconds: float) -> Verdict:
    # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
    own = {"Retry-After": str(math.ceil(seconds)), "X-RateLimit-Scope": scope, "Via": "1.1 fake"}
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": scope == "global"}
    return Verdict(headers | own, body)


class RateLimits:
    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._global = _Window(GLOBAL_REQUESTS, GLOBAL_SECONDS)
        self._channels: defaultdict[str, _Window] = defaultdict(lambda: _Window(CHANNEL_REQUESTS, CHANNEL_SECONDS))

    def admit(self, method: str, path: str) -> Verdict:
        now = self._clock()
        if not (is_for_an_interaction(path) or self._global.take(now)):
            return _refused({"X-RateLimit-Global": "true"}, "global", self._global.seconds_left(now))
        if not (route := _POST_OR_EDIT.fullmatch(f"{method} {path}")):
            return Verdict({})
        bucket = self._channels[route[1]]
        admitted = bucket.take(now)
        headers = {
            "X-RateLimit-Limit": str(bucket.most),
            "X-RateLimit-Remaining": str(bucket.left),
            "X-RateLimit-Reset": f"{bucket.ends_at:.3f}",
            "X-RateLimit-Reset-After": str(bucket.seconds_left(now)),
            "X-RateLimit-Bucket": "messages",
        }
        return Verdict(headers) if admitted else _refused(headers, "user", bucket.seconds_left(now))
