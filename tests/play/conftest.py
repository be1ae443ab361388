import pytest

pytest.register_assert_rewrite("tests.play.world", "tests.play.checks", "tests.play.upheavals")
