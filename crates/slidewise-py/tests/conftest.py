import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Keeps the tests, and the processes that they start, away from the user's cache."""
    os.environ["SLIDEWISE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
