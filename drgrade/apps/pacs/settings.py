"""What the PACS commands can be told, from a YAML file and the command line."""

import ipaddress
import re
import ssl
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import yaml
from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError, ValidationInfo

from ...errors import InputError, suggestion
from ...models.bundle import DEFAULT, NAMES

Kind = Literal["report", "capture", "pdf"]
KINDS: tuple[Kind, ...] = get_args(Kind)  # the objects of a result, in the order that they are sent
MEGABYTE = 1_000_000
STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


def _from_file(path: Path, info: ValidationInfo) -> Path:
    return (Path(info.context or "") / path.expanduser()).absolute()


def _bundle(name: str, info: ValidationInfo) -> str:
    return name if name in NAMES else str(Path(info.context or "") / Path(name).expanduser())


def check_title(title: str) -> str:
    if not re.fullmatch(r"[ -\[\]-~]{1,16}", title.strip()):
        raise InputError(f"The AE title {title!r} must be 1 to 16 ASCII characters, with no backslash.")
    return title.strip()


def _unless_yes_or_no(value: Any) -> Any:
    return str(value) if isinstance(value, bool) else value  # YAML's `yes` must not pass for 1.


NOT_BOOLEAN = BeforeValidator(_unless_yes_or_no)
Text = Annotated[str, Field(min_length=1)]
File = Annotated[Path, AfterValidator(_from_file)]
Port = Annotated[int, Field(ge=1, le=65535), NOT_BOOLEAN]


@dataclass(frozen=True)
class Tls:
    __pydantic_config__ = STRICT
    certificate: File | None = None
    key: File | None = None
    authority: File | None = None  # who must have signed the other side's certificate

    def __post_init__(self) -> None:
        if self.key and not self.certificate:
            raise InputError("A TLS setting has a 'key' but no 'certificate'.")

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


# An empty section is a mistake, and must not mean that nothing is encrypted.
OptionalTls = Annotated[Tls | None, BeforeValidator(lambda value: "" if value is None else value)]


@dataclass(frozen=True)
class Caller:
    title: str
    network: ipaddress.IPv4Network | ipaddress.IPv6Network | None

    @classmethod
    def parse(cls, text: Any) -> Caller:
        title, address = text.rsplit("@", 1) if "@" in str(text) else (str(text), None)
        try:
            network = None if address is None else ipaddress.ip_network(address, strict=False)
        except ValueError:
            raise InputError(f"The caller {text!r} must be AET, AET@10.1.2.3 or AET@10.1.2.0/24.") from None
        return cls(check_title(title), network)

    def matches(self, title: str, address: str) -> bool:
        found = ipaddress.ip_address(address)
        found = getattr(found, "ipv4_mapped", None) or found
        return title == self.title and (self.network is None or found in self.network)


@dataclass(frozen=True)
class Peer:
    title: str  # empty for an HL7 receiver
    host: str
    port: int

    @classmethod
    def parse(cls, text: Any, titled: bool = True) -> Peer:
        found = re.fullmatch(
            rf"{'(.+)@' if titled else '()'}(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+)):([0-9]{{1,5}})", str(text)
        )
        if not found or not 0 < int(found[4]) < 65536:
            raise InputError(f"The address {text!r} must be written {'AET@' * titled}HOST:PORT.")
        return cls(check_title(found[1]) if titled else "", found[2] or found[3], int(found[4]))


@dataclass(frozen=True)
class Hl7:
    __pydantic_config__ = STRICT
    destination: Annotated[Peer, BeforeValidator(lambda text: Peer.parse(text, titled=False))]
    tls: OptionalTls = None
    sending_facility: str = ""
    receiving_application: str = ""
    receiving_facility: str = ""


@dataclass(frozen=True)
class Settings:
    __pydantic_config__ = STRICT
    spool: File
    destination: Text = ""
    host: Text = "127.0.0.1"
    port: Port = 11112
    ae_title: Annotated[str, AfterValidator(check_title)] = "DRGRADE"
    allowed_callers: tuple[Annotated[Caller, BeforeValidator(Caller.parse)], ...] = ()
    bundle: Annotated[Text, AfterValidator(_bundle)] = DEFAULT
    send: Annotated[tuple[Kind, ...], Field(min_length=1)] = KINDS
    hl7: Hl7 | None = None
    commitment_peers: tuple[Annotated[Peer, BeforeValidator(Peer.parse)], ...] = ()
    metrics_host: Text = "127.0.0.1"
    metrics_port: Port | Literal[False] | None = None  # None is METRICS_PORT, if that is free
    quiet_period: Annotated[float, Field(ge=0, le=86400), NOT_BOOLEAN] = 60
    keep_hours: Annotated[float, Field(ge=0, le=1e6), NOT_BOOLEAN] = 24
    max_associations: Annotated[int, Field(ge=1, le=1000), NOT_BOOLEAN] = 10
    max_object_mb: Annotated[float, Field(ge=0.001, le=4000), NOT_BOOLEAN] = 256
    max_spool_mb: Annotated[float, Field(ge=0.001, le=1e9), NOT_BOOLEAN] = 20_000
    max_retry_seconds: Annotated[float, Field(ge=0.1, le=86400), NOT_BOOLEAN] = 300
    timeout_seconds: Annotated[float, Field(ge=1, le=3600), NOT_BOOLEAN] = 60
    grading_timeout_seconds: Annotated[float, Field(ge=1, le=86400), NOT_BOOLEAN] = 600
    listen_tls: OptionalTls = None
    destination_tls: OptionalTls = None
    source_tls: OptionalTls = None
    destination_token_file: File | None = None
    source_token_file: File | None = None


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def load_settings(config: Path | None, **options: Any) -> Settings:
    """Options that were given outrank the file. Paths in the file are relative to it."""
    given = {name: value for name, value in options.items() if value not in (None, [])}
    for name in given.keys() & {"spool", "bundle"}:
        if config and given[name] not in NAMES:
            given[name] = str(Path(given[name]).expanduser().absolute())
    values = (_read(config) if config else {}) | given
    if "spool" not in values:
        raise InputError("Name the spool folder with --spool, or with 'spool' in the --config file.")
    try:
        settings = TypeAdapter(Settings).validate_python(values, context=config.parent if config else None)
    except ValidationError as error:
        raise InputError(_explained(error.errors()[0])) from None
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
    if not isinstance(written, dict | None):
        raise InputError(f"{config} must hold 'key: value' lines.")
    return written or {}


def _explained(error: Any) -> str:
    *section, name = [str(part) for part in error["loc"] if not isinstance(part, int)] or ["A setting"]
    if error["type"] == "unexpected_keyword_argument":
        kind = Settings if not section else Hl7 if section[-1] == "hl7" else Tls
        return (
            f"There is no setting '{'.'.join([*section, name])}'.{suggestion(name, [it.name for it in fields(kind)])}"
        )
    wanted = dict.fromkeys(("tuple_type", "too_short"), "It must be a list, as [first, second]")
    wanted |= {"dataclass_type": "It must hold 'key: value' lines", "missing": "It must be given"}
    hint = suggestion(str(error["input"]), KINDS) if name == "send" else ""
    return f"{'.'.join([*section, name])} is {error['input']!r}. {wanted.get(error['type'], error['msg'])}.{hint}"
