"""Fixtures for any test that needs a browser. They share one Chromium, which starts only when a test asks for it."""

import os

import pytest


@pytest.fixture(scope="session")
async def chromium():
    # Playwright is slow to import, and most runs don't need it.
    from tests.demo.browser import find_chromium, open_browser

    if find_chromium() is None:
        if os.environ.get("CI"):
            pytest.fail("CI needs Chromium, and it is not on PATH")
        pytest.skip("Chromium is not on PATH")
    async with open_browser() as browser:
        yield browser


@pytest.fixture(scope="session")
async def phone(chromium):
    from tests.demo.phone import Phone

    return await Phone.open(chromium)
