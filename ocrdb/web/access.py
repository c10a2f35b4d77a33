"""Who may use the server: host names, the token, and the catalogue services that need none."""

import ipaddress
import secrets
import socket
from collections.abc import Iterable
from dataclasses import dataclass, field

SERVICES = {"oai": "/oai", "annif": "/v1"}


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def service_at(path: str) -> str | None:
    return next((name for name, root in SERVICES.items() if f"{path}/".startswith(f"{root}/")), None)


@dataclass(frozen=True)
class Access:
    """The default suits a server on loopback: no token, and no host name but this machine's own."""

    token: str | None = None
    open_services: frozenset[str] = frozenset()
    host_names: frozenset[str] = frozenset()
    # A browser sends its cookies to every port of a host, so the cookie is not the token itself.
    session: str = field(default_factory=secrets.token_urlsafe)

    @classmethod
    def for_binding(
        cls, host: str, token: str | None, open_services: Iterable[str], host_names: Iterable[str]
    ) -> "Access":
        """A server that other machines can reach, directly or through a proxy, always has a token."""
        names = {name.lower() for name in host_names}
        if not is_loopback(host):
            names |= {host.lower(), socket.gethostname().lower()}
        if names and not token:
            token = secrets.token_urlsafe(24)
        return cls(token or None, frozenset(open_services), frozenset(names))

    def knows_host(self, name: str) -> bool:
        """Another site can point its own name at this server, but cannot pass for a bare address."""
        return is_loopback(name) or name in self.host_names or bool(self.host_names and _address(name))

    def needs_token(self, path: str) -> bool:
        is_open = service_at(path) in self.open_services or path.startswith("/static/") or path == "/sign-in"
        return self.token is not None and not is_open

    def is_token(self, offered: str) -> bool:
        return self.token is not None and secrets.compare_digest(offered.encode(), self.token.encode())

    def is_session(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(), self.session.encode())
