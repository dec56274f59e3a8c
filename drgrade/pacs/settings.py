"""What the PACS commands can be told, from a YAML file and the command line."""

import ipaddress
import math
import re
import ssl
from collections.abc import Collection
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import yaml

from drgrade.errors import InputError, require_choice, suggestion
from drgrade.runtime.bundle import DEFAULT, NAMES

KINDS = ("report", "capture", "pdf")  # the objects of a result, in the order that they are sent
MEGABYTE = 1_000_000
RANGES = {
    "port": (1, 65535),
    "quiet_period": (0, 86400),
    "keep_hours": (0, 1e6),
    "max_associations": (1, 1000),
    "max_object_mb": (0.001, 4000),
    "max_spool_mb": (0.001, 1e9),
    "max_retry_seconds": (0.1, 86400),
    "timeout_seconds": (1, 3600),
    "grading_timeout_seconds": (1, 86400),
}


@dataclass(frozen=True)
class Tls:
    certificate: Path | None = None
    key: Path | None = None
    authority: Path | None = None  # who must have signed the other side's certificate

    def context(self, server: bool) -> ssl.SSLContext:
        """TLS 1.2 or later, and the other side always proves who it is."""
        purpose = ssl.Purpose.CLIENT_AUTH if server else ssl.Purpose.SERVER_AUTH
        try:
            context = ssl.create_default_context(purpose, cafile=self.authority)
            if self.certificate:
                context.load_cert_chain(self.certificate, self.key, password="")  # A service cannot answer a prompt.
        except OSError as error:
            files = ", ".join(str(path) for path in vars(self).values() if path)
            raise InputError(f"Cannot load {files}: {error}. They must be PEM, and the key unencrypted.") from None
        context.minimum_version, context.verify_mode = ssl.TLSVersion.TLSv1_2, ssl.CERT_REQUIRED
        return context


@dataclass(frozen=True)
class Caller:
    title: str
    network: ipaddress.IPv4Network | ipaddress.IPv6Network | None

    def matches(self, title: str, address: str) -> bool:
        found = ipaddress.ip_address(address)
        found = getattr(found, "ipv4_mapped", None) or found
        return title == self.title and (self.network is None or found in self.network)


@dataclass(frozen=True)
class Settings:
    spool: Path
    destination: str = ""
    host: str = "127.0.0.1"
    port: int = 11112
    ae_title: str = "DRGRADE"
    allowed_callers: tuple[Caller, ...] = ()
    bundle: str = DEFAULT
    send: tuple[str, ...] = KINDS
    quiet_period: float = 60
    keep_hours: float = 24
    max_associations: int = 10
    max_object_mb: float = 256
    max_spool_mb: float = 20_000
    max_retry_seconds: float = 300
    timeout_seconds: float = 60
    grading_timeout_seconds: float = 600
    listen_tls: Tls | None = None
    destination_tls: Tls | None = None
    source_tls: Tls | None = None


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def check_title(name: str, title: str) -> str:
    if not re.fullmatch(r"[ -\[\]-~]{1,16}", title.strip()):
        raise InputError(f"{name} has the AE title {title!r}; it must be 1 to 16 ASCII characters, with no backslash.")
    return title.strip()


def load_settings(config: Path | None, **options: Any) -> Settings:
    """Options that were given outrank the file. Paths in the file are relative to it."""
    written = _read(config) if config else {}
    values = {name: _checked(name, value, config.parent if config else Path()) for name, value in written.items()}
    values |= {name: _checked(name, value, Path()) for name, value in options.items() if value not in (None, [])}
    if "spool" not in values:
        raise InputError("Name the spool folder with --spool, or with 'spool' in the --config file.")
    settings = Settings(**values)
    if not is_loopback(settings.host) and not settings.allowed_callers:
        raise InputError(
            f"Listening on {settings.host} opens the service to the network. "
            "List who may call with --allow AET@ADDRESS, or with 'allowed_callers' in the --config file."
        )
    if settings.listen_tls and not (settings.listen_tls.certificate and settings.listen_tls.authority):
        raise InputError("listen_tls needs 'certificate', and the 'authority' that signs the callers' certificates.")
    return settings


def _read(config: Path) -> dict[str, Any]:
    try:
        written = yaml.safe_load(config.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {config}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise InputError(f"{config} is not valid YAML: {error}") from None
    return _section(str(config), {} if written is None else written, [field.name for field in fields(Settings)])


def _section(name: str, value: Any, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{name} must hold 'key: value' lines, with keys from {', '.join(keys)}.")
    for key in value:
        if key not in keys:
            raise InputError(f"{name} has no setting '{key}'.{suggestion(str(key), keys)}")
    return value


def _checked(name: str, value: Any, base: Path) -> Any:
    if name in RANGES:
        return _number(name, value)
    if name.endswith("_tls"):
        return _tls(name, value, base)
    if name in ("send", "allowed_callers"):
        if not isinstance(value, list) or (name == "send" and not value):
            raise InputError(f"{name} is {value!r}; it must be a list, written as [first, second].")
        entries = [_text(name, entry) for entry in value]
        if name == "allowed_callers":
            return tuple(map(_caller, entries))
        for entry in entries:
            require_choice("An entry of send", entry, KINDS)
        return tuple(kind for kind in KINDS if kind in entries)
    text = _text(name, value)
    if name == "spool":
        return (base / Path(text).expanduser()).absolute()
    if name == "bundle" and text not in NAMES:
        return str(base / Path(text).expanduser())
    return check_title(name, text) if name == "ae_title" else text


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str | Path) or not str(value).strip():
        raise InputError(f"{name} is {value!r}; it must be text. In YAML, put it in quotes.")
    return str(value)


def _number(name: str, value: Any) -> float:
    (low, high), whole = RANGES[name], name in ("port", "max_associations")
    try:
        number = float(str(value))  # YAML reads 1e3 as text, and `yes` as a number's cousin.
    except ValueError:
        number = math.nan
    if not low <= number <= high or (whole and number % 1):
        raise InputError(f"{name} is {value!r}; it must be a {'whole ' * whole}number from {low:g} to {high:g}.")
    return int(number) if whole else number


def _tls(name: str, value: Any, base: Path) -> Tls:
    section = _section(name, value, [field.name for field in fields(Tls)])
    paths = {key: base / Path(_text(f"{name}.{key}", path)).expanduser() for key, path in section.items()}
    if "key" in paths and "certificate" not in paths:
        raise InputError(f"{name} has a 'key' but no 'certificate'.")
    return Tls(**paths)


def _caller(text: str) -> Caller:
    title, address = text.rsplit("@", 1) if "@" in text else (text, None)
    try:
        network = None if address is None else ipaddress.ip_network(address, strict=False)
    except ValueError:
        raise InputError(f"The caller {text!r} must be AET, AET@10.1.2.3 or AET@10.1.2.0/24.") from None
    return Caller(check_title("allowed_callers", title), network)
