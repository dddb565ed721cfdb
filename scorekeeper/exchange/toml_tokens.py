"""Splits TOML, as a text editor may have saved it, into statements and their pieces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.game.refusal import Refused

_DEPTH = 5
_PIECES = 60_000
_CLOSERS = {"[": "]", "{": "}"}
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-"))
# Proper strings come before curly ones, so that curly quotes inside a proper string stay as they are.
# The fence that comes along when rules are pasted from a message is taken as a comment.
_TOKEN = re.compile(
    r'''
      (?P<comment> (?:\#|(?<![^\n])```)[^\n]* )
    | (?P<string>  """(?:[^\\]|\\.)*?"{3,5} | \'\'\'.*?\'{3,5} | "(?:[^"\\\n]|\\[^\n])*+" | \'[^\'\n]*+\' )
    | (?P<long>    [“”]{3}.*?[“”]{3} )
    | (?P<curly>   [“”„"] (?:[^“”"\\\n] | \\[^\n] | “[^“”"\n]*+”)*+ [“”"]
                 | [‘’‚\'] [^\n]*? [‘’\'] (?=[^\S\n]*+(?:[,\]}=\#\n]|$)) )
    | (?P<mark>    [\[\]{}=,\n] )
    | (?P<bare>    (?:[^\[\]{}=,\n\#“”„"‘’‚\'] | (?<=\d),(?=\d{3}(?!\d|\s*=)))++ )
    | (?P<stray>   . )
    ''',
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Token:
    """`kind` is "string", "bare" or "mark". `depth` counts the brackets that are open before it."""

    kind: str
    text: str
    line: int
    depth: int


def at_line(line: int, message: str) -> Refused:
    return Refused(f"line {line:,}: {message}")


def statements(text: str) -> Iterator[list[Token]]:
    """Each heading, or key with its value, with quotes, dashes and spaces made plain and no comments."""
    statement: list[Token] = []
    opened: list[Token] = []
    for kind, piece, line in _pieces(text + "\n"):
        token = Token(kind, piece, line, len(opened))
        if piece == "\n":
            if statement and not opened:
                yield statement
                statement = []
            continue
        statement.append(token)
        _follow_brackets(opened, token)
    if opened:
        raise _never_closed(opened[0])


def _follow_brackets(opened: list[Token], token: Token) -> None:
    if token.text in _CLOSERS:
        opened.append(token)
        if len(opened) > _DEPTH:
            raise at_line(token.line, "Too many brackets are open here.")
    elif token.text in _CLOSERS.values():
        if not opened:
            raise at_line(token.line, f"This {token.text} closes nothing. An opening bracket is missing.")
        if _CLOSERS[opened[-1].text] != token.text:
            raise _never_closed(opened[-1])
        opened.pop()


def _never_closed(bracket: Token) -> Refused:
    return at_line(bracket.line, f"The {bracket.text} here is never closed. Add a {_CLOSERS[bracket.text]}.")


def _pieces(text: str) -> Iterator[tuple[str, str, int]]:
    line = 1
    for count, found in enumerate(_TOKEN.finditer(text)):
        if count >= _PIECES:
            raise at_line(line, f"The file is too long. The most is {_PIECES:,} words and marks.")
        kind, piece = str(found.lastgroup), found.group()
        if kind == "stray":
            raise at_line(line, 'A quote is missing. Text needs one at each end, like "this".')
        if kind == "bare":
            if plain := " ".join(_INVISIBLE.sub("", piece).translate(_DASHES).split()):
                yield kind, plain, line
        elif kind == "curly":
            yield "string", '"' + re.sub(r'(?<!\\)"', r'\\"', piece[1:-1]) + '"', line
        elif kind == "long":
            yield "string", f'"""{piece[3:-3]}"""', line
        elif kind != "comment":
            yield kind, piece, line
        line += piece.count("\n")
