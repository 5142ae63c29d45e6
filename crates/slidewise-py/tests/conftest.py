import os

import pytest
from loopback import Cluster


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Keeps the tests, and the processes that they start, away from the user's cache."""
    os.environ["SLIDEWISE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with Cluster.started(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster
