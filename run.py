"""Set up Sea Battle in a private environment in this folder, and run it.

    python3 run.py            the bot: on Discord if DISCORD_TOKEN is set, otherwise the demo
    python3 run.py setup      put the bot on your Discord server, step by step
    python3 run.py test       the tests; anything after `test` goes to pytest
    python3 run.py COMMAND    any `seabattle` command, such as `doctor` or `backup FOLDER`

It needs nothing but Python 3.11 or later.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
    sys.exit("Sea Battle needs Python 3.11 or later.")

PROJECT = Path(__file__).resolve().parent
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = PROJECT / "constraints.txt"


def install(extras: str) -> None:
    """Install the project with these extras into `.venv`, unless it is up to date there."""
    inputs = (PROJECT / "pyproject.toml").read_bytes() + PINS.read_bytes() + bytes(PROJECT)
    # Packages are installed for one version of Python, and are lost to any other.
    inputs += f"{sys.version_info[:2]} {sys.base_prefix}".encode()
    digest = hashlib.sha256(inputs).hexdigest()[:12]
    stamps = [ENVIRONMENT / f"installed-{extra}-{digest}" for extra in extras.split(",")]
    if PYTHON.exists() and all(stamp.exists() for stamp in stamps):
        return
    print(f"Installing into {ENVIRONMENT}. This takes about a minute, once.", flush=True)
    try:
        _keep_paths_ascii()  # In case an earlier install was cut short.
        is_stale = not _is_for_this_python()
        venv.create(ENVIRONMENT, clear=is_stale, with_pip=True, symlinks=os.name != "nt")
    except OSError as error:
        sys.exit(
            f"{PROJECT} cannot be written to: {error.strerror}. "
            "Move the project to a folder of your own, and run it there."
        )
    except (subprocess.CalledProcessError, SystemExit):  # Debian's venv exits by itself.
        sys.exit(f"Could not create {ENVIRONMENT}. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    variables = os.environ | {"TMPDIR": str(ENVIRONMENT)}  # Hosting panels keep /tmp tiny.
    if subprocess.call([*pip, "-c", PINS.name, "-e", f".[{extras}]"], cwd=PROJECT, env=variables):
        sys.exit("Installing failed, as said above. Check the network, and run this again.")
    _keep_paths_ascii()
    for stamp in stamps:
        stamp.touch()


def _keep_paths_ascii() -> None:
    """Name the project by a relative path in the environment, if its own path is not ASCII.

    pip's `.pth` file is UTF-8, and Python 3.11 reads it in Windows' code page, or fails to start.
    """
    if not str(PROJECT).isascii():
        for file in ENVIRONMENT.glob("**/site-packages/*seabattle*.pth"):
            file.write_text(os.path.relpath(PROJECT, file.parent), encoding="ascii")


def _is_for_this_python() -> bool:
    settings = ENVIRONMENT / "pyvenv.cfg"
    version = f"version = {sys.version_info[0]}.{sys.version_info[1]}."
    return settings.exists() and version in settings.read_text(encoding="utf-8")


def become(*arguments: str) -> None:
    """Replace this process with the environment's Python, so that signals reach the bot itself."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows can't, and sends Ctrl+C to both. If it interrupted this wait, the bot would be killed.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: "list[str]") -> None:
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(PROJECT)
        become("-m", "pytest", "-n", "4", "--dist=worksteal", *arguments[1:])
    else:
        install("demo,metrics,postgres")
        become("-m", "bot", *(arguments or ["start"]))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. The next run carries on installing.")
