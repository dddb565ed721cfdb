"""Which columns make the score, and the questions that arise when a table does not say."""

import re

from scorekeeper.exchange.sheets.choices import Answer, Unclear
from scorekeeper.exchange.sheets.grid import letter
from scorekeeper.exchange.sheets.headings import read_heading
from scorekeeper.exchange.sheets.numbers import number_in
from scorekeeper.exchange.sheets.table import NoScores, Table, kind_of_cells
from scorekeeper.exchange.truncation import FEW, a_few
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.game.words import listed

_OF_A_SEASON = re.compile(r"\b(games|played|gp|avg|average|weeks|wins)\b")


def chosen_columns(table: Table, score: str) -> dict[int, str]:
    """The kind of role for each column in a sum such as "books+cards-penalty"."""
    chosen: dict[int, str] = {}
    for term in [score] if _find(table, score) else score.split("+"):
        added, *taken = [term] if _find(table, term) else term.split("-")
        for name, kind in ((added, "score"), *((name, "penalty") for name in taken)):
            if not (found := _find(table, name)):
                hint = did_you_mean(name.strip(), (text[:40] for text in table.headings[:20] if text))
                raise Refused(f"There is no column {quoted(name.strip())}. {hint}".strip(), ("score",))
            chosen |= dict.fromkeys(found, kind)
    return chosen


def _find(table: Table, name: str) -> list[int]:
    wanted = " ".join(name.split()).casefold()
    by_heading = [at for at, heading in enumerate(table.headings) if wanted and heading.casefold() == wanted]
    words = read_heading(name).words
    if not by_heading and words and not re.search("[+-]", name):
        by_heading = [at for at, heading in enumerate(table.headings) if read_heading(heading).words == words]
    return by_heading or [at for at in range(table.grid.width) if letter(at).casefold() == wanted]


def parts_agree(table: Table, added: list[int], taken: list[int], whole: int) -> bool:
    """Whether one column is the sum of several others in most rows."""
    agreements = []
    for row in (row for row in table.sample() if number_in(row[whole]) is not None):
        plus, minus = ([number_in(row[at]) or 0 for at in columns] for columns in (added, taken))
        agreements.append(sum(plus) - sum(map(abs, minus)) == number_in(row[whole]))
    return len(added + taken) > 1 and sum(agreements) > len(agreements) / 2


def check_columns(table: Table) -> None:
    """Stop unless the roles give each side its names and one plain score."""
    scored, choices = table.scored, table.choices
    if not scored:
        raise NoScores('No scores were found. Put "Score" at the top of their column, or say which it is.')
    sample = table.sample()
    if not any(kind_of_cells([row[at] for row in sample]) for at in scored + table.having("total")):
        raise NoScores("No games were found: there are no scores under the headings.")
    if table.having("player_score"):
        return
    if not table.having("name"):
        raise NoScores('No names were found. Put "Player" or "Team" at the top of their column.')
    settled = choices.score or any(letter(at) in choices.columns for at in scored)
    in_games = table.having("date", "meeting", "game", "table", "round", "game_score", "round_score")
    of_a_season = any(_OF_A_SEASON.search(read_heading(heading).words) for heading in table.headings)
    if of_a_season and table.layout == "sides" and not (settled or in_games):
        raise NoScores(
            "This looks like a leaderboard, with totals of several games. Use the games' own scores."
        )
    for side in sorted({role.side for role in table.roles}):
        names = table.having("name", side=side)
        figures = [at for at in scored if table.roles[at].side == side or table.having("both_scores")]
        if not (names and figures):
            called = table.called((names or figures or [[role.side for role in table.roles].index(side)])[0])
            lack = f"No column has the {'score' if names else 'names'} to go with {called}."
            raise Refused(f"{lack} Add it, or say which it is.", ("columns",))
        if not settled:
            _ask_for_score(table, table.having("score", side=side), table.having("penalty", side=side))


def _ask_for_score(table: Table, added: list[int], taken: list[int]) -> None:
    if len(added + taken) < 2 or any(parts_agree(table, added, taken, at) for at in table.having("total")):
        return
    answers = [Answer(_spelled(table, at), f"Only {table.called(at)}") for at in (added or taken)[:FEW]]
    if added and len(added + taken) <= FEW:
        name = {at: _spelled(table, at) for at in added + taken}
        everything = "-".join(["+".join(name[at] for at in added), *(name[at] for at in taken)])
        less = f", less {listed(map(table.called, taken))}" if taken else ""
        answers.insert(0, Answer(everything, " plus ".join(map(table.called, added)) + less))
    columns = a_few(map(table.called, added + taken))
    raise Unclear(f"Which columns make the score? It could be {columns}.", "score", answers)


def _spelled(table: Table, column: int) -> str:
    heading = table.headings[column]
    plain = re.fullmatch("[^+-]{1,40}", heading) and _find(table, heading) == [column]
    return heading if plain else letter(column)
