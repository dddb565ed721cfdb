import pytest

from tests.exchange.sheets.reading import games, read

PAIRS = "Al+Bo 900 v Cy+Di 700"
DAY = "3/17/2025"
AL, CY = (300, 100, 400, 100), (200, 250, 150, 100)
ROUNDS = list(enumerate(zip(AL, CY, strict=True), 1))
PAD = " | ".join(f"Round {n},{a},{c}" for n, (a, c) in ROUNDS)
FIGURES = " | ".join(f"{a},{c}" for _, (a, c) in ROUNDS)


def by_round(row):
    return " | ".join(row.format(n=n, a=a, c=c) for n, (a, c) in ROUNDS)


@pytest.mark.parametrize(
    "sheet",
    [
        "Team 1,Score 1,Team 2,Score 2 | Al & Bo,900,Cy and Di,700",
        "Team A,Team B,Score B,Score A,Winner | Al/Bo,Cy/Di,700,900,Al/Bo",
        "Team 1,Score 1,Score 2,Team 2 | Al & Bo,900,700,Cy & Di",
        "Player 1,Player 2,Score,Player 3,Player 4,Score | Al,Bo,900,Cy,Di,700",
        "Player 1,Player 2,Player 3,Player 4,We,They | Al,Bo,Cy,Di,900,700",
        "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2 | Al,Bo,Cy,Di,900,700",
        "Player 1,Partner 1,Player 2,Partner 2,Score 1,Score 2 | Al,Bo,Cy,Di,900,700",
        "team1_player1,team1_player2,team2_player1,team2_player2,team1_score,team2_score"
        " | Al,Bo,Cy,Di,900,700",
        "A1,A2,B1,B2,Score A,Score B | Al,Bo,Cy,Di,900,700",
        "Winners,Winning score,Losers,Losing score,Margin | Al & Bo,900,Cy & Di,700,200",
        "Winner 1,Winner 2,Loser 1,Loser 2,Loser pts,Winner pts | Al,Bo,Cy,Di,700,900",
        "Winners,Losers,W Score,L Score | Al & Bo,Cy & Di,900,700",
        "Red team,Blue team,Blue score,Red score | Al & Bo,Cy & Di,700,900",
        "North,East,South,West,NS,EW | Al,Cy,Bo,Di,900,700",
        "First place,Score,Second place,Score | Al & Bo,900,Cy & Di,700",
        "Game,Al & Bo,Cy & Di,Winner | 1,900,700,Al & Bo",
        ",Al/Bo,Cy/Di | " + by_round("Round {n} | Books,{a},0 | Cards,0,{c}"),
        ",Al/Bo,Cy/Di | R1,200,200 | Bonus,100, | R2,100,250 | Went out,x, | R3,400,150 | R4,100,100",
        "Winners,Losers,Score | Al & Bo,Cy & Di,900-700",
        "We,They,We score,They score,Notes | Al + Bo,Cy + Di,900,700,close one",
        "Home,Home total,Away,Away total | Al & Bo,900,Cy & Di,700",
        "Team,Opponent,Points for,Points against | Al & Bo,Cy & Di,900,700 | Cy & Di,Al & Bo,700,900",
        "Player,Partner,Opponents,Score | Al,Bo,Cy & Di,900 | Cy,Di,Al & Bo,700 | Bo,Al,Cy & Di,900",
        "Team 1,,Team 2, | Names,Score,Names,Score | Al & Bo,900,Cy & Di,700",
        "Al & Bo,900,Cy & Di,700",
        "Team 1,R1,R2,R3,R4,Total,Team 2,R1,R2,R3,R4,Total"
        " | Al & Bo,300,100,400,100,900,Cy & Di,200,250,150,100,700",
        "Round,Team 1,Score 1,Team 2,Score 2 | " + by_round("{n},Al & Bo,{a},Cy & Di,{c}"),
        "Game,Team,Hand 1,Hand 2,Hand 3,Hand 4,Total"
        " | 1,Al & Bo,300,100,400,100,900 | ,Cy & Di,200,250,150,100,700",
        "Table,Team,50,90,120,150 | 1,Al & Bo,300,100,400,100 | 1,Cy & Di,200,250,150,100",
        "Table,Player 1,Player 2,Score,Won | 1,Al,Bo,900,x | 1,Cy,Di,700,",
        "Game,Team,Player,Score | 1,A,Al,900 | 1,B,Cy,700 | 1,A,Bo,900 | 1,B,Di,700",
        "Game,Team,Player,Score | 1,1,Al,900 | 1,1,Bo,900 | 1,2,Cy,700 | 1,2,Di,700",
        "Table,Name,Score,Rank | 1,Al,900,1 | 1,Cy,700,2 | 1,Bo,900,1 | 1,Di,700,2",
        "Table,Name,Partner,Score | 1,Al,Bo,900 | 1,bo,AL,900 | 1,Cy,Di,700",
        "Game,Round,Team,Points | " + by_round("1,{n},Al & Bo,{a} | ,,Cy & Di,{c}") + " | ,Total,Al & Bo,900",
        "Table,Team,Books,Cards,Total | 1,Al & Bo,800,100,900 | 1,Cy & Di,500,200,700",
        "Game,Al & Bo,Cy & Di | 1,900,700",
        "Game,Round,Al & Bo,Cy & Di | " + by_round("1,{n},{a},{c}"),
        f",Al & Bo,Cy & Di | {PAD} | Total,900,700",
        f",We,They | ,Al & Bo,Cy & Di | {PAD} | ,900,700",
        f",We,They | Player,Al,Cy | Partner,Bo,Di | {PAD} | Winner,x,",
        f"Game 1,We: Al & Bo,They (Cy & Di) | {PAD}",
        "Hand,Al/Bo,Cy/Di | " + by_round("{n},{a},{c}"),
        "Meld,Al/Bo,Cy/Di | 50,300,200 | 90,100,250 | Subtotal,400,450 | 120,400,150 | 150,100,100",
        f"Al & Bo,Cy & Di | {FIGURES} | 900,700",
    ],
)
def test_every_usual_way_to_write_one_game_gives_that_game(sheet):
    assert games(sheet) == [PAIRS]
    assert not [warning for warning in read(sheet).warnings if "add up" in warning]


@pytest.mark.parametrize(
    "sheet",
    [
        "Player,3/17/2025,3/24/2025,Total,Average,Rank | Al,900,500,1400,700,1 | Cy,700,-,700,700,2",
        "#,Name,17-Mar-25,24-Mar-25,Games | 1,Al,900,500,2 | 2,Cy,700,,1 | ,Total,1600,500,",
        ",Mar 17 2025,Mar 24 2025 | Al,900,500 | Cy,700,absent | ,1600,500",
        "Spring 2025 | Player,3/17,3/24 | Al,900,500 | Cy,700,",
        "Player,3/17/2025,3/24/2025 | Al,900,500 | Cy,700, | # of players,2,1 | High score,900,500",
        "Player,45733,45740 | Al,900,500 | Cy,700,",
        ",3/17/2025,3/24/2025 | Player,Week 1,Week 2 | Al,900,500 | Cy,700,",
        "Player,Week 1,Week 2 | ,3/17/2025,3/24/2025 | Al,900,500 | Cy,700,",
        ",3/17/2025,,3/24/2025, | Player,Score,Place,Score,Place | Al,900,1,500,1 | Cy,700,2,,",
        "Player,3/17/2025 | Al,900 | Cy,700 |  | Player,3/24/2025 | Al,500",
        "Date,Al,Cy,Notes | 3/17/2025,900,700,rain | 3/24/2025,500,, | Average,700,700,",
        "Date,Al,Cy | 3/17/2025,900,700 | Date,Cy,Al | 3/24/2025,,500",
        "Week,Date,Al's score,Cy's score | 1,3/17/2025,900,700 | 2,3/24/2025,500,",
        "Date,Name,Score | 3/17/2025,Al,900 | ,Cy,700 | Date,Name,Score | 3/24/2025,Al,500",
        "Name,Score | 3/17/2025 | Al,900 | Cy,700 | 3/24/2025 | Al,500",
        "3/17/2025 | Name,Score | Al,900 | Cy,700 |  | 3/24/2025 | Name,Score | Al,500",
        "Datum;Spieler;Punkte | 17.3.2025;Al;900 | 17.3.2025;Cy;700 | 24.3.2025;Al;500",
        "3/17/2025\tAl\t900 | 3/17/2025\tCy\t700 | 3/24/2025\tAl\t500",
    ],
)
def test_scores_with_no_known_opponent_are_one_sided_games(sheet):
    assert sorted(games(sheet)) == ["03-17 Al 900", "03-17 Cy 700", "03-24 Al 500"]
    assert not [warning for warning in read(sheet).warnings if "add up" in warning]


@pytest.mark.parametrize("headings", ["Week 1,Week 2", "Game 1,Game 2", "1,2", "Jan,Feb", "G1,G2"])
def test_weeks_or_game_numbers_across_are_games_without_dates(headings):
    assert sorted(games(f"Player,{headings},Avg | Al,900,0,450 | Cy,,700,700")) == [
        "Al 0",
        "Al 900",
        "Cy 700",
    ]


def test_a_row_may_hold_three_teams_or_only_two():
    sheet = "Team 1,Score 1,Team 2,Score 2,Team 3,Score 3 | Al,900,Cy,700,Ed,800 | Al,100,Cy,200,,"
    assert games(sheet) == ["Al 900 v Cy 700 v Ed 800", "Al 100 v Cy 200"]


def test_two_parts_of_a_score_are_not_taken_for_two_sides():
    sheet = "Player 1,Player 2,Book score,Card score | Al,Bo,800,100"
    assert read(sheet).refusal.choice == "score"
    assert games(sheet, score="book_score + card_score") == ["Al+Bo 900"]


def test_two_equal_games_are_still_two():
    assert games("Team 1,Score 1,Team 2,Score 2" + " | Al & Bo,900,Cy & Di,700" * 2) == [PAIRS, PAIRS]


def test_the_same_table_on_the_same_day_may_play_twice():
    sheet = f"Date,Table,Team,Score | {DAY},1,Al,900 | ,1,Cy,700 | ,1,Al,100 | ,1,Cy,200"
    assert games(sheet) == ["03-17 Al 900 v Cy 700", "03-17 Al 100 v Cy 200"]


def test_rounds_that_begin_again_begin_another_game():
    rows = [by_round(f"{DAY},{{n}},{one},{{a}} | {DAY},{{n}},{two},{{c}}") for one, two in ("AB", "CD")]
    assert games(" | ".join(["Date,Round,Player,Score", *rows])) == [
        "03-17 A 900 v B 700",
        "03-17 C 900 v D 700",
    ]


def test_many_teams_on_one_date_are_not_taken_for_one_game():
    sheet = "Date,Team,Score" + "".join(f" | {DAY},{a} & {b},{ord(a)}0" for a, b in ("AB", "CD", "EF", "GH"))
    assert games(sheet) == ["03-17 A+B 650", "03-17 C+D 670", "03-17 E+F 690", "03-17 G+H 710"]
    assert "nobody wins" in read(sheet).warnings[0]


def test_the_person_can_say_that_a_row_of_players_was_one_game():
    assert games(f"Date,Al,June,Max Best | {DAY},900,700,850", together=True) == [
        "03-17 Al 900 v June 700 v Max Best 850"
    ]


def test_pads_stack_down_a_sheet_each_with_its_date_and_names():
    sheet = f"Monday, March 17 2025 | ,Al/Bo,Cy/Di | {PAD} |  | 3/24/2025,Ed,Flo | {PAD} | {PAD}"
    assert games(sheet) == [f"03-17 {PAIRS}", "03-24 Ed 900 v Flo 700", "03-24 Ed 900 v Flo 700"]


def test_a_later_pad_may_have_more_sides():
    sheet = f",Al,Cy | {PAD} |  | ,Al,Cy,Ed | " + by_round("Round {n},{a},{c},{c}")
    assert games(sheet) == ["Al 900 v Cy 700", "Al 900 v Cy 700 v Ed 700"]


def test_pads_may_stand_side_by_side():
    sheet = "Round,Al,Cy,,Round,Ed,Flo | " + by_round("{n},{a},{c},,{n},{c},{a}")
    assert games(sheet) == ["Al 900 v Cy 700", "Ed 700 v Flo 900"]


def test_a_pad_may_list_the_tally_of_each_round():
    lines = "Clean books,2,1 | Dirty books,1,0 | Card points,100,50 | Cards left,0,20 | Went out,x,"
    sheet = ",Al,Cy" + "".join(f" | Round {n} | {lines} | Round total,1500,530" for n in (1, 2, 3, 4))
    assert games(sheet + " | Total,6000,2120") == ["Al 6000 v Cy 2120"]
    assert read(sheet + " | Total,6000,2120").warnings == ()


@pytest.mark.parametrize(
    ("headings", "figures"),
    [
        ("clean,dirty,red_threes,melded,left,went_out", "2,1,1,200,30,TRUE"),
        (
            "Clean books,Dirty books,Red threes caught,Cards on the table,Cards left,Going out",
            "2,1,1,200,30,y",
        ),
        ("Natural canastas,Mixed canastas,Red 3's,Meld,In hand,Out?", "2,1,1,200,-30,100"),
        ("Red books (500),Black books (300),Red 3s,Card count,Minus,Out", "1000,300,-300,200,(30),x"),
    ],
)
def test_a_tally_is_scored_by_the_rules(headings, figures):
    # 2 × 500 + 300 − 300 + 200 − 30, and 100 for going out.
    assert games(f"Game,Round,Team,{headings} | 1,1,Al,{figures}") == ["Al 1270"]


def test_figures_that_the_rules_do_not_count_are_reported():
    reading = read("Game,Round,Team,Clean,Wild books,Card points | 1,1,Al,2,1,200")
    assert any("Wild books" in warning for warning in reading.warnings)


@pytest.mark.parametrize(
    ("heading", "cell", "players"),
    [
        ("Team", "Sandy and Mary Ann", ("Sandy", "Mary Ann")),
        ("Team", "Al, Bo & Cy", ("Al", "Bo", "Cy")),
        ("Team", "Al, Bo", ("Al", "Bo")),
        ("Team", "Smith, John & Lee, Ann", ("Smith, John", "Lee, Ann")),
        ("Team", "Mary-Ann/Al Ray, Jr.", ("Mary-Ann", "Al Ray, Jr.")),
        ("Player", "Smith, John", ("Smith, John",)),
        ("Player", "Andy Anderson", ("Andy Anderson",)),
        ("Player", "=1+1", ("=1+1",)),
    ],
)
def test_names_are_split_only_between_players(heading, cell, players):
    assert read(f'{heading},Score | "{cell}",900').games[0].record.sides == (players,)


def test_first_and_last_names_are_one_player():
    assert games("Last name,First name,Score | Lee,Ann,900") == ["Ann Lee 900"]
