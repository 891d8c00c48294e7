"""First names that one person may go by."""

from collections import defaultdict

_GROUPS = """
    albert al bert, alan allan allen al, alexander alex sandy, alfred al fred, andrew andy drew,
    ann anne anna annie, anthony tony, arthur art, barbara barb babs, benjamin ben benny,
    bernard bernie, beverly bev, carol carole caroline carolyn carrie,
    catherine katherine kathryn kathleen cathy kathy kate katie kay kitty,
    charles charlie chuck chas, christine christina chris tina, christopher chris kit,
    cynthia cindy, cyrus cy, daniel dan danny, david dave davey, deborah debra deb debbie,
    diana diane di, donald don donnie, dorothy dot dottie dolly, edward ed eddie ted ned, edwin ed,
    eleanor ellie nell nora, elizabeth liz lizzie beth betty betsy libby, eugene gene,
    florence flo, frances fran, francis frank, frederick fred freddie fritz,
    gerald jerry gerry, gertrude trudy, harold hal harry, henry hank harry, howard howie,
    jacob jake, james jim jimmy jamie, jeffrey geoffrey jeff geoff, jennifer jen jenny,
    jerome jerry, joanne joanna josephine jo, john jack johnny jon, jonathan jon, joseph joe joey,
    judith judy, kenneth ken kenny, lawrence laurence larry, leonard len lenny leo,
    louis lewis lou louie, louise lou, margaret maggie meg peg peggy marge, marjorie marge margie,
    martin marty, mary molly polly, matthew matt, michael mike mick mickey, nicholas nick,
    patricia pat patty patsy trish, patrick pat paddy, peter pete, philip phillip phil,
    raymond ray, rebecca becky, richard rich rick dick ricky, robert rob bob bobby robbie bert,
    ronald ron ronnie, samuel sam sammy, sandra sandy, sarah sara sally, stephen steven steve,
    susan suzanne sue susie, terence terry, theresa teresa terry tess, theodore ted theo,
    thomas tom tommy, timothy tim, victoria vicky vicki, virginia ginny, walter walt wally,
    william bill billy will willie liam
"""


def _index() -> dict[str, set[str]]:
    formal = defaultdict(set)
    for group in map(str.split, _GROUPS.split(",")):
        for name in group:
            formal[name].add(group[0])
    return dict(formal)


_FORMAL = _index()


def formal_names(first_name: str) -> set[str]:
    """The full forms of a first name. Two names that share one may be one person's."""
    return _FORMAL.get(first_name) or {first_name}
