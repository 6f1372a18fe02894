"""Programs that give the touch board a public address, and keeping one of them running."""

from .cloudflare import Cloudflare
from .tailscale import Tailscale
from .tunnel import Tunnel

TUNNELS: dict[str, type[Tunnel]] = {"cloudflare": Cloudflare, "tailscale": Tailscale}
"""Each kind, by its value of `SEABATTLE_WEB_TUNNEL`."""
