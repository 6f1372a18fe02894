"""A walk through each part of the demo. Each yields the screens worth a look, with their names."""


def newcomer(you):
    door = you.slash("play")
    yield "door", door
    you.click(door, "Play the computer")
    yield "first-setup", door
    you.click(door, "Start battle")
    yield "first-board", door
    for _ in range(12):
        you.fire(door)
    yield "first-battle", door
    yield "help", you.slash("help")


def against_the_computer(you):
    panel = you.slash("new", level="Nemesis")
    you.choose(panel, you.word("Cruiser"))
    you.click(panel, "Turn")
    yield "setup", panel
    you.type(panel, "a1-a5 c1-f1 c3-c5 e7-g7 j9-j10")
    board = you.click(panel, "Start battle")
    for shots in range(1, 100):
        you.fire(board)
        if shots >= 18 and you.leads(board):
            break
    yield "battle", board
    yield "fleet", you.click(board, "My fleet")
    yield "status", you.click(board, "Status")
    yield "hint", (hint := you.click(board, "Hint"))
    you.click(hint, you.labels(hint)[0])
    yield "refusal", you.type(board, "K1")
    yield "result", you.play_out(board := you.slash("board"))
    yield "review", (review := you.click(board, "Review"))
    you.click(review, "Advice")
    yield "advice", review
    you.click(review, "Mistakes")
    yield "mistake", review


def salvo(you):
    board = you.slash("new", rules="grid", salvo="True")
    you.type(board, "A1 C3 E5")
    you.fire(board)
    you.fire(board)
    yield "salvo", board
    yield "salvo-hint", you.click(board, "Hint")
    you.click(you.click(board, "Resign"), "Yes, resign")


def duel(you):
    board = you.slash("challenge", opponent="Bosun", rules="grid")
    yield "challenge", board
    you.become("Bosun")
    you.click(board, "Accept")
    yield "games", you.slash("games")
    for shots in range(99):
        if you.is_over(board):
            break
        you.become("Bosun" if you.is_to_fire(board, "Bosun") else "Admiral")
        you.fire(board)
        if shots == 16:
            yield "duel", board
    yield "duel-result", board
    you.become("Admiral")
    yield "leaderboard", you.slash("leaderboard")


def pass_and_play(you):
    screen = you.slash("pass-and-play", rules="grid")
    yield "cover", screen
    for shots in range(99):
        if you.is_over(screen):
            break
        if len(you.labels(screen)[0]) > 3:
            you.click(screen, you.labels(screen)[0])
        if shots == 10:
            yield "pass-and-play", screen
        you.fire(screen)


def daily(you):
    post = you.page.locator("article.channel-message").first
    post.get_by_role("button", name=you.word("Play today")).wait_for()
    yield "daily-result", you.play_out(board := you.click(post, "Play today"))
    yield "share", you.click(board, "Share")
    you.page.wait_for_timeout(35_000)  # The post's standings are edited in batches.
    yield "daily-post", post
    yield "stats", you.slash("stats")


def hunt(you):
    post = you.slash("hunt", rules="grid")
    yield "hunt-result", you.play_out(you.click(post, "Join the hunt"))
    yield "hunt", post


def tournament(you):
    post = you.slash("tournament", rules="grid")
    for name in ("Bosun", "Cook", "Gunner", "Lookout", "Admiral"):
        you.become(name)
        you.click(post, "Join")
    yield "sign-up", post
    you.click(post, "Start")
    you.page.wait_for_timeout(5000)  # The scheduler starts the games.
    yield "tournament-game", you.last
    yield "tournament", post
    you.click(you.click(post, "Call off"), "Yes, call it off")


def raid(you):
    board = you.slash("raid")
    panel = you.click(board, "Take a shot")
    you.fire(panel)
    yield "raid-panel", panel
    you.page.wait_for_timeout(45_000)  # The other members are firing.
    yield "raid", board


def arena(you):
    post = you.slash("arena", rules="grid")
    you.page.wait_for_timeout(150_000)  # Until the other members have finished some games.
    yield "arena", post
    yield "arena-panel", you.click(post, "Join")


def coaching(you):
    yield "history", you.slash("games")
    position = you.slash("train")
    yield "training", position
    you.fire(position)
    yield "training-answer", position


def text_mode(you):
    settings = you.slash("settings")
    you.click(settings, you.labels(settings)[0])
    yield "settings", settings
    board = you.slash("new", rules="grid")
    for _ in range(6):
        you.fire(board)
    yield "text-mode", board
    yield "data", you.slash("data")


def managing(you):
    yield "admin-settings", you.slash("settings", group="seabattle-admin")
    yield "admin-check", you.slash("check", group="seabattle-admin")


TOURS = (
    *(newcomer, daily, against_the_computer, salvo, duel, pass_and_play),
    *(hunt, tournament, raid, arena, coaching, managing, text_mode),
)
WITH_A_CROWD = (raid, arena)
