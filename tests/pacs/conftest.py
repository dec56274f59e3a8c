from contextlib import ExitStack, closing

import pytest

from drgrade.grading.grader import Grader
from tests.pacs.hospital import Archive, Service


@pytest.fixture(scope="session")
def grader():
    return Grader()


@pytest.fixture
def started():
    """Start a service or an archive, and close it after the test."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing.start()))


@pytest.fixture(scope="session")
def ward(tmp_path_factory):
    """One service and its archive, for the tests that need no settings of their own."""
    with closing(Archive().start()) as archive:
        service = Service(tmp_path_factory.mktemp("ward"), archive.address, max_object_mb=3)
        with closing(service.start()):
            yield service, archive
