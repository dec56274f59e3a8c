"""The storage SCP: C-ECHO, C-STORE and Storage Commitment, within limits."""

import socket
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from pydicom import Dataset, uid
from pynetdicom import AE, _config, evt
from pynetdicom.dsutils import create_file_meta, encode_file_meta
from pynetdicom.events import Event
from pynetdicom.transport import ThreadedAssociationServer

from ...errors import InputError
from .commitment import PUSH_MODEL, Provider
from .intake import OUT_OF_RESOURCES, Lost, Rejected, describe_lost, examine
from .logs import describe, log
from .send import hang_up
from .settings import MEGABYTE, Settings
from .spool import Spool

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
C_STORE = 0x0001  # its Command Field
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


@contextmanager
def listening(settings: Settings, spool: Spool) -> Iterator[None]:
    entity = AE(settings.ae_title)
    entity.require_called_aet = True
    entity.require_calling_aet = [caller.title for caller in settings.allowed_callers]
    entity.maximum_associations, entity.maximum_pdu_size = settings.max_associations, MAX_PDU
    entity.acse_timeout = entity.dimse_timeout = entity.network_timeout = settings.timeout_seconds
    # A sender that meets a class that we reject may give up on the rest of its study, so every storage class is taken.
    _config.UNRESTRICTED_STORAGE_SERVICE = True
    for sop_class in (VERIFICATION, PUSH_MODEL):
        entity.add_supported_context(sop_class, list(TRANSFER_SYNTAXES))
    commitment = Provider(spool)
    max_bytes = int(settings.max_object_mb * MEGABYTE)
    handlers: list[Any] = [
        (evt.EVT_CONN_OPEN, _open, [spool, max_bytes]),
        (evt.EVT_N_ACTION, commitment.requested),
        (evt.EVT_PDU_SENT, commitment.answered),
        (evt.EVT_REQUESTED, _negotiate, [settings]),
        (evt.EVT_REJECTED, _log_rejection),
        (evt.EVT_PDU_RECV, _limit_object, [max_bytes]),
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


def _open(event: Event, spool: Spool, max_bytes: int) -> None:
    transfer = Transfer(event.assoc, spool, max_bytes)
    event.assoc.bind(evt.EVT_C_STORE, transfer.store)
    event.assoc.bind(evt.EVT_CONN_CLOSE, transfer.closed)
    event.assoc.bind(evt.EVT_ABORTED, transfer.closed)
    event.assoc.dul.socket.recv = transfer.receive  # type: ignore[union-attr,method-assign,assignment]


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


class Transfer:
    """One association: what it stored, and what it offered and lost."""

    def __init__(self, association: Any, spool: Spool, max_bytes: int) -> None:
        self.association, self.spool, self.max_bytes = association, spool, max_bytes
        self.studies: dict[str, str] = {}  # the UID of each, by key
        self.unplaced: list[Lost] = []
        self.unfinished = bytearray()  # of a PDU that never ended
        self._closing = threading.Lock()

    @property
    def caller(self) -> str:
        return str(self.association.requestor.ae_title)

    def receive(self, length: int) -> bytearray:
        """pynetdicom reads as many bytes as a PDU claims, and counts a sender as silent until the PDU is whole."""
        if length > 2 * MAX_PDU:
            raise OSError("PDU too long")
        dul, self.unfinished = self.association.dul, bytearray()
        while len(self.unfinished) < length and (chunk := dul.socket.socket.recv(length - len(self.unfinished))):
            self.unfinished += chunk
            dul._idle_timer.restart()
        received = self.unfinished
        self.unfinished = bytearray() if len(received) == length else received
        return received

    def store(self, event: Event) -> Dataset:
        answer, content = Dataset(), event.encoded_dataset()
        try:
            arrival = examine(content, self.max_bytes)
            news = self.spool.admit(arrival, caller=self.caller)
        except Rejected as error:
            answer.Status, answer.ErrorComment = error.status, str(error)
        except (OSError, sqlite3.Error) as error:
            answer.Status, answer.ErrorComment = OUT_OF_RESOURCES, f"cannot store: {describe(error)}"[:64]
        else:
            answer.Status = 0
            note = "already known" if not news else f"set aside: {arrival.set_aside}" if arrival.set_aside else "stored"
            log.info("Study %s: object from %r %s", arrival.study, self.caller, note)
            if arrival.study not in self.studies:
                self.studies[arrival.study] = arrival.study_uid
                self._place(self.unplaced, [(arrival.study, arrival.study_uid)])
            return answer
        log.warning("Refused an object from %r: %s", self.caller, answer.ErrorComment)
        self._lose(content, event.request, answer.ErrorComment)
        return answer

    def closed(self, event: Event) -> None:
        with self._closing:  # An abort and the end of the connection may both come here.
            message, self.association.dimse.message = self.association.dimse.message, None
        command = getattr(message, "command_set", None)
        if message is None or not command or command.get("CommandField") != C_STORE:
            return
        log.warning("An object from %r was cut off in transfer", self.caller)
        syntax = self.association._accepted_cx[message.context_id].transfer_syntax[0]
        meta = create_file_meta(
            sop_class_uid=command.AffectedSOPClassUID,
            sop_instance_uid=command.AffectedSOPInstanceUID,
            transfer_syntax=syntax,
        )
        # A fragment's data starts after its length, its context and its control byte.
        data = message.data_set.getvalue() or bytes(self.unfinished[6:])
        self._lose(bytes(128) + b"DICM" + encode_file_meta(meta) + data, command, "it was cut off in transfer")

    def _lose(self, content: bytes, request: Any, reason: str) -> None:
        lost = describe_lost(content, str(request.AffectedSOPClassUID), str(request.AffectedSOPInstanceUID), reason)
        if lost and lost.study:
            self._place([lost], [(lost.study, lost.study_uid)])
        elif lost:  # It may be of any study that came with it.
            self.unplaced.append(lost)
            self._place([lost], list(self.studies.items()) or self.spool.latest_study(self.caller))

    def _place(self, losses: list[Lost], studies: list[tuple[str, str]]) -> None:
        for lost in losses:
            for study, study_uid in studies:
                try:
                    self.spool.note_lost(replace(lost, study=study, study_uid=study_uid), self.caller)
                    log.warning("Study %s: a photograph from %r is missing until it is sent again", study, self.caller)
                except (OSError, sqlite3.Error) as error:
                    log.error("Study %s: cannot note its missing photograph: %s", study, describe(error))
