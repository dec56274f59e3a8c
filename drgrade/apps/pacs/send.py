"""Deliver a result by C-STORE or STOW-RS, and tell a passing fault from a refusal."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Protocol

import pydicom
import requests
from pydicom import Dataset, uid
from pynetdicom import AE, build_context, evt
from pynetdicom.events import Event
from pynetdicom.status import code_to_category

from ...errors import InputError
from .logs import describe
from .outbox import Parcel
from .settings import Peer, Settings, Tls
from .web import DESTINATION_TOKEN, describe_web, is_url, web_client

DUPLICATES = (
    0x0111,
    0xB00E,
)  # The archive has it already, from an attempt whose answer was lost. The second is Azure's.
# A processing failure or a lack of resources, less dcm4chee's refusals; and Azure's "being created by another".
PASSING = {0x0110, 0x0213, 0xB00F, *range(0xA700, 0xA800)} - {*range(0xA770, 0xA77A)}
REFUSING_HTTP = (400, 409, 413, 415, 422)  # The rest, such as an expired token, is not about this study.
CONNECT_SECONDS = 10
UNCOMPRESSED: list[Any] = [uid.ExplicitVRLittleEndian, uid.ImplicitVRLittleEndian]
RESULT_CLASSES = {
    "report": uid.Comprehensive3DSRStorage,
    "capture": uid.SecondaryCaptureImageStorage,
    "pdf": uid.EncapsulatedPDFStorage,
}


class Unavailable(Exception):
    """Worth trying again as it is."""


class Refused(Exception):
    """The archive will not take this result until somebody acts."""


class Destination(Protocol):
    def deliver(self, parcel: Parcel) -> None: ...

    def check(self) -> None:
        """Raise as a delivery would, but send nothing."""

    def close(self) -> None: ...


def hang_up(entity: AE) -> None:
    """End its associations now. An abort would wait behind a peer that has stalled in mid-message."""
    for association in entity.active_associations:
        with suppress(OSError, AttributeError):
            socket.socket.shutdown(association.dul.socket.socket, socket.SHUT_RDWR)  # type: ignore[union-attr,arg-type]


class Archive:
    def deliver(self, parcel: Parcel) -> None:
        try:
            objects = [pydicom.dcmread(path) for path in parcel.files]
        except Exception as error:
            raise Refused(f"it cannot be read from the spool: {describe(error)}") from None
        self.send(objects)

    def send(self, objects: Sequence[Dataset]) -> None:
        raise NotImplementedError


def open_archive(settings: Settings, token_name: str = DESTINATION_TOKEN) -> Store | Stow:
    """Check the address and the certificates. Nothing is contacted yet."""
    if not settings.destination:
        raise InputError("Name where results go with --destination AET@HOST:PORT, or a DICOMweb address.")
    if is_url(settings.destination):
        return Stow(settings, token_name)
    return Store(settings, Peer.parse(settings.destination), settings.destination_tls)


def _judge(failures: dict[str, int]) -> None:
    """Raise for the objects, given by the name of their class, that were not stored."""
    if failed := {name: status for name, status in failures.items() if status not in DUPLICATES}:
        answers = ", ".join(f"0x{status:04X} to {name}" for name, status in failed.items())
        passing = any(status in PASSING for status in failed.values())
        raise (Unavailable if passing else Refused)(f"the archive answered {answers}")


class Store(Archive):
    def __init__(self, settings: Settings, peer: Peer, tls: Tls | None, called: str = "the archive") -> None:
        self.peer, self.called, self.kinds = peer, called, settings.send
        self.tls = (tls.context(server=False), peer.host) if tls else None
        self.entity = entity = AE(settings.ae_title)
        entity.acse_timeout = entity.dimse_timeout = entity.network_timeout = settings.timeout_seconds
        entity.connection_timeout = CONNECT_SECONDS

    def associate(self, contexts: list[Any], roles: list[Any] | None = None) -> Any:
        peer, handlers = self.peer, [(evt.EVT_CONN_OPEN, self._tune)]
        try:
            association = self.entity.associate(
                peer.host,
                peer.port,
                contexts,
                peer.title,
                ext_neg=roles,
                tls_args=self.tls,
                evt_handlers=handlers,  # type: ignore[arg-type]
            )
        except OSError as error:
            raise Unavailable(f"{self.called} cannot be reached: {error.strerror}") from None
        if association.is_rejected:
            answer: Any = association.acceptor.primitive
            raise Unavailable(f"{self.called} rejected the association: {answer.reason_str}")
        if not association.is_established and not association.rejected_contexts:
            raise Unavailable(f"{self.called} cannot be reached" + (", or TLS with it failed" if self.tls else ""))
        return association

    def send(self, objects: Sequence[Dataset]) -> None:
        def syntaxes(dataset: Dataset) -> list[Any]:
            own = dataset.file_meta.TransferSyntaxUID
            return UNCOMPRESSED if own in UNCOMPRESSED else [own]

        association = self.associate([build_context(dataset.SOPClassUID, syntaxes(dataset)) for dataset in objects])
        accepted = {context.abstract_syntax for context in association.accepted_contexts}
        failures = {}
        try:
            for dataset in objects:  # All are offered: an archive that takes no PDF should still get the report.
                if dataset.SOPClassUID in accepted:
                    reply = association.send_c_store(dataset) if association.is_established else Dataset()
                    if "Status" not in reply:
                        raise Unavailable("the connection to the archive broke")
                    if code_to_category(reply.Status) not in ("Success", "Warning"):
                        failures[dataset.SOPClassUID.name] = reply.Status
        finally:
            association.release()
        _judge(failures)
        _require_accepted([dataset.SOPClassUID for dataset in objects], association)

    def check(self) -> None:
        classes = [RESULT_CLASSES[kind] for kind in self.kinds]
        association = self.associate([build_context(it, UNCOMPRESSED) for it in classes])
        association.release()
        _require_accepted(classes, association)

    def _tune(self, event: Event) -> None:
        """pynetdicom leaves the socket with no timeout, so an archive that stops reading would hold us for ever."""
        connection: Any = event.assoc.dul.socket
        connection.socket.settimeout(self.entity.network_timeout)
        connection.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def close(self) -> None:
        hang_up(self.entity)


def _require_accepted(classes: Sequence[uid.UID], association: Any) -> None:
    accepted = {context.abstract_syntax for context in association.accepted_contexts}
    if unwanted := [it.name for it in classes if it not in accepted]:
        raise Refused(f"the archive does not accept {', '.join(unwanted)}")


class Stow(Archive):
    def __init__(self, settings: Settings, token_name: str) -> None:
        self.client = web_client(
            settings.destination,
            settings.destination_tls,
            token_name,
            settings.destination_token_file,
            settings.timeout_seconds,
            callback=self._keep,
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
        stored = {item.get("ReferencedSOPInstanceUID") for item in answer.get("ReferencedSOPSequence") or []}
        failed = {
            item.get("ReferencedSOPInstanceUID"): item.get("FailureReason") or 0xC000
            for item in answer.get("FailedSOPSequence") or []
        }
        if any(dataset.SOPInstanceUID not in stored | failed.keys() for dataset in objects):
            raise (Refused if code == 409 else Unavailable)(f"the archive answered HTTP {code} without storing it all")
        _judge({it.SOPClassUID.name: failed[it.SOPInstanceUID] for it in objects if it.SOPInstanceUID in failed})

    def check(self) -> None:
        """A search for a study that nobody has shows the address, TLS and the token. An archive may offer no search."""
        try:
            self.client.search_for_studies(search_filters={"StudyInstanceUID": uid.generate_uid(None)}, limit=1)
        except Exception as error:
            if not (isinstance(error, requests.HTTPError) and self.response.status_code in (405, 501)):
                raise Unavailable(describe_web(error)) from None

    def _parsed(self) -> Dataset:
        try:
            return Dataset.from_json(self.response.json())
        except ValueError, TypeError, KeyError, AttributeError:
            return Dataset()

    def close(self) -> None:
        """A request under way ends with its thread."""
