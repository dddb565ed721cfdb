"""What the app's home can do. Pages ask this, and never which home it is."""

from dataclasses import dataclass

from flask import current_app

from scorekeeper.club.backups import copies


@dataclass(frozen=True)
class Home:
    """As it stands, a laptop or a server."""

    device: str = "laptop"
    """What to call the place where the scores are kept."""
    makes_pdfs: bool = True
    has_folders: bool = True
    """Whether a person can reach its files. If not, the only copy that outlives it is one that is sent away."""
    in_a_frame: bool = False
    lacks: tuple[str, ...] = ()
    """How the endpoints begin that are not offered here."""

    def offers(self, endpoint: str) -> bool:
        return not endpoint.startswith(self.lacks)


LAPTOP = Home()


def current_home() -> Home:
    found: Home = current_app.config["HOME"]
    return found


def copy_to_send() -> copies.CopyToSend | None:
    return None if current_home().has_folders else copies.copy_to_send()
