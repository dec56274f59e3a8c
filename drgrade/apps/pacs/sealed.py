"""Whose an image was, kept under a key that only its own pixels give.

The spool forgets patients when it deletes their images. If one of those comes again under another patient, its pixels
open the first patient's identity, so that their result can still be withdrawn.
"""

import hashlib
import os
import zlib

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

NONCE = 12


def _cipher(pixels: str) -> AESGCM:
    return AESGCM(hashlib.sha256(f"seal {pixels}".encode()).digest())


def seal(header: bytes, pixels: str) -> bytes:
    """`pixels` is their digest, which the spool never stores."""
    nonce = os.urandom(NONCE)
    return nonce + _cipher(pixels).encrypt(nonce, zlib.compress(header), None)


def unseal(sealed: bytes, pixels: str) -> bytes:
    return zlib.decompress(_cipher(pixels).decrypt(sealed[:NONCE], sealed[NONCE:], None))
