"""The two stand-ins, as a script whose first argument says which.

They follow cloudflared's `cmd/cloudflared/tunnel/quick_tunnel.go`, `metrics/metrics.go` and
`metrics/readiness.go`, and tailscale's `cmd/tailscale/cli/serve_v2.go` and `status.go`.
"""

import argparse
import json
import os
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

FOLDER = Path(os.environ["STAND_IN_FOLDER"])


def state(name, default):
    return json.loads((FOLDER / "state.json").read_text()).get(name, default)


def note_run(port):
    """Record this run, and return its number."""
    with (FOLDER / "runs.txt").open("a") as runs:
        runs.write(json.dumps([os.getpid(), int(port), list(os.environ)]) + "\n")
    return len((FOLDER / "runs.txt").read_text().splitlines())


def say(text, to=sys.stdout):
    to.write(f"{text}\n")
    to.flush()


def cloudflared(arguments=None):
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    for name in ("--config", "--metrics", "--url"):
        parser.add_argument(name, required=True)
    given = parser.parse_args(arguments)
    hostname = f"trial-{note_run(given.url.rpartition(':')[2])}.trycloudflare.test"
    say("INF Requesting new quick Tunnel on trycloudflare.com...", sys.stderr)
    if state("is_refused", False):
        sys.exit("failed to request quick Tunnel: no such host")
    say(f"INF |  https://{hostname}  |", sys.stderr)

    class Metrics(BaseHTTPRequestHandler):
        def do_GET(self):
            connections = int(state("is_connected", True))
            status = 200 if connections or self.path != "/ready" else 503
            body = {
                "/quicktunnel": {"hostname": hostname},
                "/ready": {"status": status, "readyConnections": connections},
            }[self.path]
            self.send_response(status)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    host, _, port = given.metrics.rpartition(":")
    HTTPServer((host, int(port)), Metrics).serve_forever()


def tailscale(arguments):
    backend, name = state("backend", "Running"), state("name", "attic") + ".tail0.test"
    if backend is None:
        sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
    if arguments == ["status", "--json", "--peers=false"]:
        machine = {"DNSName": f"{name}.", "Online": state("is_connected", True)}
        return say(json.dumps({"BackendState": backend, "Self": machine}))
    command, port = arguments
    assert command == "funnel"
    note_run(port)
    if not state("is_allowed", True):
        say("\nFunnel is not enabled on your tailnet.\nTo enable, visit:")
        say("\n         https://login.tailscale.com/f/funnel?node=n0\n")
        while not state("is_allowed", True):
            time.sleep(0.02)
        say("Success.")
    if not state("is_operator", True):
        sys.exit(
            "sending serve config: Access denied: serve config denied\n\n"
            f"Use 'sudo tailscale funnel {port}'.\n"
            "To not require root, use 'sudo tailscale set --operator=$USER' once."
        )
    say(f"Available on the internet:\n\nhttps://{name}/\n|-- proxy http://127.0.0.1:{port}\n")
    say("Press Ctrl+C to exit.")
    while True:
        time.sleep(60)


if __name__ == "__main__":
    {"cloudflared": cloudflared, "tailscale": tailscale}[sys.argv[1]](sys.argv[2:])
