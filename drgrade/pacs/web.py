"""A DICOMweb client that talks to the named server alone."""

import os
import re
from typing import Any
from urllib.parse import urlsplit

import requests
from dicomweb_client.api import DICOMwebClient

from drgrade.errors import InputError
from drgrade.pacs.logs import describe
from drgrade.pacs.settings import Tls, is_loopback

SOURCE_TOKEN, DESTINATION_TOKEN = "DRGRADE_SOURCE_TOKEN", "DRGRADE_DESTINATION_TOKEN"


def is_url(text: str) -> bool:
    return text.startswith(("http://", "https://"))


def web_client(url: str, tls: Tls | None, token_name: str, timeout: float, **options: Any) -> DICOMwebClient:
    try:
        parts = urlsplit(url)
        valid = is_url(url) and parts.hostname and parts.port != 0 and not parts.query and not parts.fragment
    except ValueError:
        valid = False
    if "@" in url:
        raise InputError(f"A DICOMweb address must not hold a password, which logs would show. Set {token_name}.")
    if not valid:
        raise InputError("A DICOMweb address must look like https://pacs.example.org/dicom-web, with no query.")
    token = os.environ.get(token_name, "").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise InputError(f"{token_name} must hold the token alone, with no spaces and no 'Bearer'.")
    if parts.scheme == "http" and (tls or (token and not is_loopback(parts.hostname or ""))):
        raise InputError(f"{url} is not encrypted, and {'TLS is' if tls else f'{token_name} is'} set. Use https://.")

    def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers.pop("Host", None)  # dicomweb-client sets it without the port, which gateways route by.
        request.url = (request.url or "").replace("%3F", "?")  # The same query, also to servers that undo no escapes.
        if token:
            request.headers["Authorization"] = f"Bearer {token}"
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
