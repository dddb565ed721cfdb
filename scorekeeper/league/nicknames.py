"""First names that one person may go by, where the spelling doesn't show it."""

_FAMILIES = """
    margaret peggy peg marge margie maggie meg, marjorie marge marj margie, elizabeth betty betsy beth liz bess,
    dorothy dot dottie, mary molly polly, sarah sally, ann nancy annie, patricia patty patsy trish,
    katherine kathy kate kay kitty, catherine cathy kate kay, kathleen kathy kay, susan sue susie, judith judy,
    deborah debbie, virginia ginny, eleanor ellie nora, florence flo flossie, frances fran frannie,
    rebecca becky, cynthia cindy, sandra sandy, mildred millie, jacqueline jackie, constance connie,
    robert bob bobby rob, william bill billy will, richard dick rick rich, james jim jimmy, john jack johnny,
    charles chuck charlie, edward ed eddie ted ned, theodore ted, henry hank harry, harold hal harry,
    joseph joe, thomas tom tommy, michael mike, david dave, anthony tony, lawrence larry, gerald jerry,
    eugene gene, francis frank, stephen steve, andrew andy, donald don donnie, kenneth ken kenny
"""
_FORMS = [set(family.split()) for family in _FAMILIES.split(",")]
_OTHERS = {
    name: set().union(*(f for f in _FORMS if name in f)) - {name} for forms in _FORMS for name in forms
}


def other_forms(name: str) -> set[str]:
    """In lower case, as the name is."""
    return _OTHERS.get(name, set())
