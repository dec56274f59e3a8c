"""Deliver a result by C-STORE or STOW-RS, and tell a passing fault from a refusal."""

import re
import socket
from collections.abc import Sequence
from typing import Any, Protocol

import requests
from pydicom import Dataset, uid
from pynetdicom import AE, build_context, evt
from pynetdicom.events import Event
from pynetdicom.status import code_to_category

from drgrade.errors import InputError
from drgrade.pacs.receive import hang_up
from drgrade.pacs.settings import Settings, check_title
from drgrade.pacs.web import DESTINATION_TOKEN, describe_web, is_url, web_client

DUPLICATE = 0x0111  # The archive has it already, from an attempt whose answer was lost.
PASSING = (0x0110, 0x0213, *range(0xA700, 0xA800))  # processing failure, and out of resources
REFUSING_HTTP = (400, 409, 413, 415, 422)  # The rest, such as an expired token, is not about this study.
CONNECT_SECONDS = 10


class Unavailable(Exception):
    """Worth trying again as it is."""


class Refused(Exception):
    """The archive will not take this result until somebody acts."""


class Destination(Protocol):
    def send(self, objects: Sequence[Dataset]) -> None: ...

    def close(self) -> None: ...


def open_destination(settings: Settings, token_name: str = DESTINATION_TOKEN) -> Destination:
    """Check the address and the certificates. Nothing is contacted yet."""
    if not settings.destination:
        raise InputError("Name where results go with --destination AET@HOST:PORT, or a DICOMweb address.")
    return Stow(settings, token_name) if is_url(settings.destination) else Store(settings)


def _judge(statuses: dict[str, int]) -> None:
    """Raise for the objects, given by the name of their class, that were not stored."""
    failed = {
        name: status
        for name, status in statuses.items()
        if status != DUPLICATE and code_to_category(status) not in ("Success", "Warning")
    }
    if failed:
        answers = ", ".join(f"0x{status:04X} to {name}" for name, status in failed.items())
        passing = any(status in PASSING for status in failed.values())
        raise (Unavailable if passing else Refused)(f"the archive answered {answers}")


class Store:
    def __init__(self, settings: Settings) -> None:
        match = re.fullmatch(r"(.+)@(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+)):([0-9]{1,5})", settings.destination)
        if not match or not 0 < int(match[4]) < 65536:
            raise InputError(f"destination is {settings.destination!r}; write AET@HOST:PORT, or a DICOMweb address.")
        self.title, self.host, self.port = check_title("destination", match[1]), match[2] or match[3], int(match[4])
        self.tls = (settings.destination_tls.context(server=False), self.host) if settings.destination_tls else None
        self.entity = entity = AE(settings.ae_title)
        entity.acse_timeout = entity.dimse_timeout = entity.network_timeout = settings.timeout_seconds
        entity.connection_timeout = CONNECT_SECONDS

    def send(self, objects: Sequence[Dataset]) -> None:
        syntaxes: list[Any] = [uid.ExplicitVRLittleEndian, uid.ImplicitVRLittleEndian]
        try:
            association = self.entity.associate(
                self.host,
                self.port,
                [build_context(dataset.SOPClassUID, syntaxes) for dataset in objects],
                self.title,
                tls_args=self.tls,
                evt_handlers=[(evt.EVT_CONN_OPEN, self._tune)],
            )
        except OSError as error:
            raise Unavailable(f"the archive cannot be reached: {error.strerror}") from None
        if association.is_rejected:
            answer: Any = association.acceptor.primitive
            raise Unavailable(f"the archive rejected the association: {answer.reason_str}")
        if not association.is_established and not association.rejected_contexts:
            raise Unavailable("the archive cannot be reached" + (", or TLS with it failed" if self.tls else ""))
        accepted = {context.abstract_syntax for context in association.accepted_contexts}
        statuses = {}
        try:
            for dataset in objects:  # All are offered: an archive that takes no PDF should still get the report.
                if dataset.SOPClassUID in accepted:
                    reply = association.send_c_store(dataset) if association.is_established else Dataset()
                    if "Status" not in reply:
                        raise Unavailable("the connection to the archive broke")
                    statuses[dataset.SOPClassUID.name] = reply.Status
        finally:
            association.release()
        _judge(statuses)
        if unwanted := [dataset.SOPClassUID.name for dataset in objects if dataset.SOPClassUID not in accepted]:
            raise Refused(f"the archive does not accept {', '.join(unwanted)}")

    def _tune(self, event: Event) -> None:
        """pynetdicom leaves the socket with no timeout, so an archive that stops reading would hold us for ever."""
        connection: Any = event.assoc.dul.socket
        connection.socket.settimeout(self.entity.network_timeout)
        connection.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def close(self) -> None:
        hang_up(self.entity)


class Stow:
    def __init__(self, settings: Settings, token_name: str) -> None:
        self.client = web_client(
            settings.destination, settings.destination_tls, token_name, settings.timeout_seconds, callback=self._keep
        )

    def _keep(self, response: requests.Response, **_: Any) -> None:
        """dicomweb-client takes a partial failure (202) for success, and drops a body whose type names a charset."""
        self.response = response

    def send(self, objects: Sequence[Dataset]) -> None:
        try:
            answer = self.client.store_instances(objects)
        except requests.HTTPError as error:
            answer = Dataset()
            if self.response.status_code != 409:
                refused = self.response.status_code in REFUSING_HTTP
                raise (Refused if refused else Unavailable)(describe_web(error)) from None
        except Exception as error:  # from requests, or from parsing what is not DICOMweb
            raise Unavailable(describe_web(error)) from None
        code = self.response.status_code
        if code in (200, 204) and not self.response.content:
            return
        if not answer and "json" in self.response.headers.get("Content-Type", ""):
            answer = self._parsed()
        statuses = {item.get("ReferencedSOPInstanceUID"): 0 for item in answer.get("ReferencedSOPSequence") or []}
        for item in answer.get("FailedSOPSequence") or []:
            statuses[item.get("ReferencedSOPInstanceUID")] = item.get("FailureReason") or 0xC000
        if any(dataset.SOPInstanceUID not in statuses for dataset in objects):
            raise (Refused if code == 409 else Unavailable)(f"the archive answered HTTP {code} without storing it all")
        _judge({dataset.SOPClassUID.name: statuses[dataset.SOPInstanceUID] for dataset in objects})

    def _parsed(self) -> Dataset:
        try:
            return Dataset.from_json(self.response.json())
        except (ValueError, TypeError, KeyError, AttributeError):
            return Dataset()

    def close(self) -> None:
        """A request under way ends with its thread."""
