"""A person's own data: seeing it, downloading it and erasing it."""

from engine.play.privacy.own_data import (
    BACKUPS_LAST,
    Download,
    Overview,
    download,
    erase,
    finish_erasures,
    holdings,
    overview,
)

__all__ = ["BACKUPS_LAST", "Download", "Overview", "download", "erase", "finish_erasures", "holdings", "overview"]
