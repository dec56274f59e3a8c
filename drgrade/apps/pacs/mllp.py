"""Deliver an HL7 message over MLLP. Only a positive acknowledgement of that very message counts."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any

import hl7
from hl7.mllp import InvalidBlockError, open_hl7_connection

from .outbox import Parcel
from .send import CONNECT_SECONDS, Unavailable
from .settings import Hl7

ACCEPTED, NEGATIVE = ("AA", "CA"), ("AE", "AR", "CE", "CR")


class Mllp:
    def __init__(self, settings: Hl7, timeout: float) -> None:
        self.peer, self.timeout = settings.destination, timeout
        self.tls = settings.tls.context(server=False) if settings.tls else None

    def deliver(self, parcel: Parcel) -> None:
        """A negative acknowledgement is retried too: receivers give one for a patient who is not registered yet."""
        self._run(self._send(parcel.files[0].read_bytes(), parcel.files[0].stem))

    def check(self) -> None:
        async def connect() -> None:
            async with self._connected():
                pass

        self._run(connect())

    def close(self) -> None:
        """A message under way ends with its thread."""

    def _run(self, exchange: Coroutine[Any, Any, None]) -> None:
        try:
            asyncio.run(asyncio.wait_for(exchange, self.timeout))
        except TimeoutError:
            raise Unavailable("the HL7 receiver did not answer in time") from None
        except ssl.SSLError:
            raise Unavailable("TLS with the HL7 receiver failed; check the certificates") from None
        except OSError, EOFError:
            raise Unavailable("the HL7 receiver cannot be reached, or hung up") from None
        except InvalidBlockError, hl7.HL7Exception, ValueError, LookupError:
            raise Unavailable("the HL7 receiver's answer is no acknowledgement") from None

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[tuple[Any, Any]]:
        opening = open_hl7_connection(self.peer.host, self.peer.port, encoding="latin-1", ssl=self.tls)
        reader, writer = await asyncio.wait_for(opening, CONNECT_SECONDS)
        try:
            yield reader, writer
        finally:
            writer.transport.abort()

    async def _send(self, message: bytes, control_id: str) -> None:
        async with self._connected() as (reader, writer):
            writer.writeblock(message)
            await writer.drain()
            answer = hl7.parse((await reader.readblock()).decode("latin-1").replace("\r\n", "\r").replace("\n", "\r"))
        code = answer["MSA.F1"]
        if answer["MSA.F2"] != control_id:
            raise Unavailable("the HL7 receiver acknowledged another message")
        if code not in ACCEPTED:  # Its own words may quote the patient.
            raise Unavailable(f"the HL7 receiver answered {code if code in NEGATIVE else 'with an unknown code'}")
