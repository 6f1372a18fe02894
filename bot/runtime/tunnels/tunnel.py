"""What the bot needs to know of a tunnel's program. The host installs it; the bot never does."""

import os
import shutil
from abc import ABC, abstractmethod
from typing import ClassVar


class TunnelProblem(Exception):
    """Why there is no address. The text is one line that tells the host what to do."""


class Tunnel(ABC):
    program: ClassVar[str]
    is_lasting: ClassVar[bool]
    """Whether the address is the same at every start."""
    usual_folders: ClassVar[tuple[str, ...]]
    """Where its installers put it. These are not on the PATH of a terminal that was open."""

    def executable(self) -> str:
        folders = [*os.get_exec_path(), *map(os.path.expandvars, self.usual_folders), os.curdir]
        if found := shutil.which(self.program, path=os.pathsep.join(folders)):
            return found
        raise TunnelProblem(f"{self.program} is not installed. {self.how_to_install()}")

    async def check(self) -> None:
        """Raise `TunnelProblem` if the program could not work. This opens nothing."""
        self.executable()

    @abstractmethod
    def how_to_install(self) -> str:
        """How to get the program from its makers, for this system."""

    @abstractmethod
    def arguments(self, port: int) -> list[str]:
        """What makes the program pass visitors to this port, for as long as it runs."""

    @abstractmethod
    async def hostname(self, output: str) -> str | None:
        """The running program's public name, or None while it is not connected.

        `output` is the last of what it has printed. Raises `TunnelProblem` if the host must act.
        """
