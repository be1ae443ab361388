from tests.demo.fixtures import chromium, phone  # noqa: F401
