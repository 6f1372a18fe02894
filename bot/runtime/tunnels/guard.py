"""A script that runs a program until its own standard input closes.

The bot holds the other end, so a tunnel ends with the bot even if that is killed.
"""

import os
import signal
import subprocess
import sys
import threading


def main(command: list[str]) -> None:
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"{command[0]} cannot be run: {error.strerror}.")

    def end_with_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        if sys.platform == "win32":
            program.kill()
        else:  # The whole group, since the program may be a script that has started the real one.
            os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=end_with_input, daemon=True).start()
    sys.exit(program.wait())


if __name__ == "__main__":
    main(sys.argv[1:])
