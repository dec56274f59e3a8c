"""The storage SCP: C-ECHO and C-STORE, within limits."""

import socket
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pydicom import Dataset, uid
from pynetdicom import AE, evt
from pynetdicom.events import Event
from pynetdicom.transport import ThreadedAssociationServer

from drgrade.errors import InputError
from drgrade.pacs.intake import ACCEPTED_CLASSES, OUT_OF_RESOURCES, Rejected, examine
from drgrade.pacs.logs import describe, log
from drgrade.pacs.settings import MEGABYTE, Settings
from drgrade.pacs.spool import Spool

VERIFICATION = "1.2.840.10008.1.1"
TRANSFER_SYNTAXES = (
    uid.ExplicitVRLittleEndian,
    uid.ImplicitVRLittleEndian,
    uid.ExplicitVRBigEndian,
    uid.JPEGBaseline8Bit,
    uid.JPEGLossless,
    uid.JPEGLosslessSV1,
    uid.JPEGLSLossless,
    uid.JPEGLSNearLossless,
    uid.JPEG2000Lossless,
    uid.JPEG2000,
    uid.RLELossless,
)
MAX_PDU = 1 << 20
CALLER_NOT_RECOGNISED = (0x01, 0x01, 0x03)  # rejected for good, by the service user (PS3.8 table 9-21)


class _Server(ThreadedAssociationServer):
    """pynetdicom shakes hands for TLS in the accepting thread with no timeout, so one silent caller stops all."""

    daemon_threads = True
    request_queue_size = 64

    def get_request(self) -> tuple[socket.socket, Any]:
        assert self.socket
        return self.socket.accept()

    def process_request_thread(self, request: Any, client_address: Any) -> None:
        try:
            request.settimeout(self.ae.network_timeout)
            request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if self.ssl_context:
                request = self.ssl_context.wrap_socket(request, server_side=True)
        except OSError as error:
            log.warning("No connection with %s: %s", client_address[0], describe(error))
            request.close()
        else:
            super().process_request_thread(request, client_address)

    def shutdown(self) -> None:
        # pynetdicom's own also takes the server off a list that only `AE.start_server` puts it on.
        with suppress(ValueError):
            super().shutdown()


def hang_up(entity: AE) -> None:
    """End its associations now. An abort would wait behind a peer that has stalled in mid-message."""
    for association in entity.active_associations:
        with suppress(OSError, AttributeError):
            socket.socket.shutdown(association.dul.socket.socket, socket.SHUT_RDWR)  # type: ignore[union-attr,arg-type]


@contextmanager
def listening(settings: Settings, spool: Spool) -> Iterator[None]:
    entity = AE(settings.ae_title)
    entity.require_called_aet = True
    entity.require_calling_aet = [caller.title for caller in settings.allowed_callers]
    entity.maximum_associations, entity.maximum_pdu_size = settings.max_associations, MAX_PDU
    entity.acse_timeout = entity.dimse_timeout = entity.network_timeout = settings.timeout_seconds
    for sop_class in (VERIFICATION, *ACCEPTED_CLASSES):
        entity.add_supported_context(sop_class, list(TRANSFER_SYNTAXES))
    max_bytes = int(settings.max_object_mb * MEGABYTE)
    handlers: list[Any] = [
        (evt.EVT_CONN_OPEN, _limit_pdu),
        (evt.EVT_REQUESTED, _negotiate, [settings]),
        (evt.EVT_REJECTED, _log_rejection),
        (evt.EVT_PDU_RECV, _limit_object, [max_bytes]),
        (evt.EVT_C_STORE, _store, [spool, max_bytes]),
    ]
    context = settings.listen_tls.context(server=True) if settings.listen_tls else None
    try:
        server = entity.make_server(
            (settings.host, settings.port), ssl_context=context, evt_handlers=handlers, server_class=_Server
        )
    except OSError as error:
        raise InputError(f"Cannot listen on {settings.host}:{settings.port}: {error.strerror}.") from None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
        hang_up(entity)


def _limit_pdu(event: Event) -> None:
    """pynetdicom reads as many bytes as a PDU's header claims, whatever size was agreed."""
    connection: Any = event.assoc.dul.socket
    receive = connection.recv

    def bounded(length: int) -> bytearray:
        if length > 2 * MAX_PDU:
            raise OSError("PDU too long")
        return receive(length)

    connection.recv = bounded


def _limit_object(event: Event, max_bytes: int) -> None:
    """Drop what comes past the limit, so that the sender can finish and hear the refusal while memory stays bounded."""
    message = event.assoc.dimse.message
    if message and message.data_set and message.data_set.tell() > max_bytes:
        message.data_set.seek(max_bytes + 1)
        message.data_set.truncate()


def _negotiate(event: Event, settings: Settings) -> None:
    association = event.assoc
    request: Any = association.requestor.primitive
    title, address = request.calling_ae_title, association.requestor.address
    if settings.allowed_callers and not any(caller.matches(title, address) for caller in settings.allowed_callers):
        association.acse.send_reject(*CALLER_NOT_RECOGNISED)
        _log_rejection(event)
        association.kill()
        return
    # Take the sender's first choice. Ours could make it compress with loss, or decode what it has no codec for.
    for context in request.presentation_context_definition_list:
        if usable := [syntax for syntax in context.transfer_syntax if syntax in TRANSFER_SYNTAXES]:
            context.transfer_syntax = usable[:1]


def _log_rejection(event: Event) -> None:
    caller: Any = event.assoc.requestor
    answer: Any = event.assoc.acceptor.primitive
    log.warning("Rejected %r at %s: %s", caller.primitive.calling_ae_title, caller.address, answer.reason_str)


def _store(event: Event, spool: Spool, max_bytes: int) -> Dataset:
    answer = Dataset()
    try:
        arrival = examine(event.encoded_dataset(), max_bytes)
        news = spool.admit(arrival)
    except Rejected as error:
        answer.Status, answer.ErrorComment = error.status, str(error)
    except (OSError, sqlite3.Error) as error:
        answer.Status, answer.ErrorComment = OUT_OF_RESOURCES, f"cannot store: {describe(error)}"[:64]
    else:
        answer.Status = 0
        note = "already known" if not news else f"set aside: {arrival.set_aside}" if arrival.set_aside else "stored"
        log.info("Study %s: object %s", arrival.study, note)
        return answer
    log.warning("Refused an object from %r: %s", event.assoc.requestor.ae_title, answer.ErrorComment)
    return answer
