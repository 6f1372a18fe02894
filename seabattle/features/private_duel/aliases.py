"""Ships' names, which stand in for players from different servers."""

from random import Random

# Stars and figures of myth, which read much the same in every language.
_NAMES = """
    Albatross Altair Andromeda Antares Argo Ariadne Atlas Aurora Borealis Calypso Capella Cassiopeia
    Castor Electra Europa Galatea Helios Hydra Juno Kraken Lyra Meridian Minerva Nautilus Neptune
    Orion Pegasus Perseus Phoenix Polaris Pollux Rigel Sirius Titania Triton Vega Vesta Zephyr
"""


def two_aliases(rng: Random) -> list[str]:
    """Two different names, such as "Orion 27". Each game gets new ones, so none can be tracked."""
    return [f"{name} {rng.randrange(2, 100)}" for name in rng.sample(_NAMES.split(), 2)]
