from contextlib import ExitStack, closing

import pytest

from drgrade.apps.pacs.settings import Tls
from tests.pacs.hospital import Archive, Service
from tests.pacs.programs import run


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


@pytest.fixture(scope="session")
def keys(tmp_path_factory):
    """A member of the hospital, and a stranger who trusts the hospital but is not signed by it."""
    folder = tmp_path_factory.mktemp("keys")

    def make(name, *options):
        request = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", 2]
        files = ["-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem"]
        run("openssl", *request, *files, *options, cwd=folder)
        return Tls(folder / f"{name}.pem", folder / f"{name}.key", folder / "hospital.pem")

    make("hospital", "-addext", "keyUsage=keyCertSign")
    address = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    return make("member", "-CA", "hospital.pem", "-CAkey", "hospital.key", *address), make("stranger", *address)
