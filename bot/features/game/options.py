"""The options that the commands which start a game have in common."""

from seabattle.language import marked

RULES_HELP = {
    "rules": marked("classic: 10×10, place your own fleet (default). grid: a quick 7×7"),
    "touching": marked("May ships touch? Usually no in Classic, yes in Grid"),
    "extra_shot": marked("Fire again after a hit? Usually no in Classic, yes in Grid"),
    "salvo": marked("Fire a shot for each of your ships afloat, all at once? Usually no"),
}
