"""A DICOMweb client that talks to the named server alone."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from dicomweb_client.api import DICOMwebClient

from ...errors import InputError
from .logs import describe
from .settings import Tls, is_loopback

SOURCE_TOKEN, DESTINATION_TOKEN = "DRGRADE_SOURCE_TOKEN", "DRGRADE_DESTINATION_TOKEN"


def is_url(text: str) -> bool:
    return text.startswith(("http://", "https://"))


def _token(name: str, file: Path | None) -> str:
    try:
        token = (file.read_text(encoding="utf-8-sig", errors="replace") if file else os.environ.get(name, "")).strip()
    except OSError as error:
        raise InputError(f"Cannot read the token in {file}: {error.strerror}.") from None
    if not re.fullmatch(r"[!-~]*", token):
        raise InputError(f"{file or name} must hold the token alone, with no spaces and no 'Bearer'.")
    return token


def web_client(
    url: str, tls: Tls | None, token_name: str, token_file: Path | None, timeout: float, **options: Any
) -> DICOMwebClient:
    try:
        parts = urlsplit(url)
        valid = is_url(url) and parts.hostname and parts.port != 0 and not parts.query and not parts.fragment
    except ValueError:
        valid = False
    if "@" in url:
        raise InputError(f"A DICOMweb address must not hold a password, which logs would show. Set {token_name}.")
    if not valid:
        raise InputError("A DICOMweb address must look like https://pacs.example.org/dicom-web, with no query.")
    token = _token(token_name, token_file)
    if parts.scheme == "http" and (tls or ((token or token_file) and not is_loopback(parts.hostname or ""))):
        raise InputError(f"{url} is not encrypted, and {'TLS is' if tls else f'{token_name} is'} set. Use https://.")

    def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers.pop("Host", None)  # dicomweb-client sets it without the port, which gateways route by.
        request.url = (request.url or "").replace("%3F", "?")  # The same query, also to servers that undo no escapes.
        if current := _token(token_name, token_file):  # A file is read each time, so a token can be renewed.
            request.headers["Authorization"] = f"Bearer {current}"
        return request

    session = requests.Session()
    # No proxy or redirect may take patients' data elsewhere; a redirected POST would also come back as a login's 200.
    session.trust_env, session.max_redirects, session.auth = False, 0, sign
    session.headers["Accept"] = "application/dicom+json"
    if tls:
        tls.context(server=False)  # so that a wrong file is an error now, and not an outage later
        session.verify = str(tls.authority) if tls.authority else True
        if tls.certificate:
            session.cert = (str(tls.certificate), str(tls.key or tls.certificate))
    # With a chunk larger than any result, uploads state their length, which some servers need.
    client = DICOMwebClient(
        url.rstrip("/"), session, timeout=timeout, chunk_size=1 << 28, permissive_uid=True, **options
    )
    client.set_http_retry_params(retry=False)
    return client


def describe_web(error: Exception) -> str:
    """Without the address, whose query may hold an accession number."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the archive answered HTTP {error.response.status_code}"
    for kind, words in (
        (requests.exceptions.SSLError, "TLS with the archive failed; check the certificates"),
        (requests.TooManyRedirects, "the archive redirects; name its final address"),
        (requests.Timeout, "the archive did not answer in time"),
        (requests.ConnectionError, "the archive cannot be reached"),
    ):
        if isinstance(error, kind):
            return words
    return f"the archive's answer is not DICOMweb ({describe(error)})"
