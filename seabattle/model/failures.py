"""Ways in which work can fail through no fault of a member's. None quotes a fleet or a password."""


class StorageProblem(Exception):
    """Something the host must put right. The text is one line that says what and how."""


class StorageUnavailable(StorageProblem):
    """The database is full, locked or out of reach. The transaction was rolled back."""


class UnreadableGame(Exception):
    def __init__(self, match_id: int) -> None:
        super().__init__(f"stored game {match_id} cannot be read")
        self.match_id = match_id


class HeldUp(Exception):
    """Work could not be done just now, as when Discord is down. It will be tried again."""
