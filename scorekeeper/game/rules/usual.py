"""The books and extras that many tables count, ready to add to a rule set. Their points are only a start."""

from typing import Any

USUAL_KINDS: dict[str, dict[str, dict[str, Any]]] = {
    "books": {
        "clean": {"label": "Clean books", "points": 500, "made_of": "naturals"},
        "dirty": {"label": "Dirty books", "points": 300, "made_of": "mixed"},
        "wild": {"label": "Wild books", "points": 1500, "made_of": "wilds"},
        "sevens": {"label": "Books of sevens", "points": 1500, "made_of": "7"},
        "fives": {"label": "Books of fives", "points": 3000, "made_of": "5"},
    },
    "extras": {
        "red_threes": {"label": "Red threes caught", "points": -300, "card": "red3"},
        "red_threes_laid": {"label": "Red threes laid down", "points": 100, "card": "red3"},
        "black_threes": {"label": "Black threes caught", "points": -100, "card": "black3"},
        "perfect_deal": {"label": "Perfect deal", "points": 100, "most": "players"},
    },
}
