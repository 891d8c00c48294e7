"""Who may do what. A route that is not here fails the test. `~` is /tournaments/{tournament}."""

STRANGER, PLAYER, SEATED = {"stranger"}, {"player"}, {"seated"}
OTHER_DIRECTOR, DIRECTOR, ADMIN = {"other_director"}, {"director"}, {"admin"}

CO_DIRECTOR, SCORER = {"co_director"}, {"scorer"}

OWNER = DIRECTOR | ADMIN
IN_CHARGE = OWNER | CO_DIRECTOR
AT_DESK = IN_CHARGE | SCORER
HOSTS = OTHER_DIRECTOR | OWNER
SIGNED_IN = PLAYER | SEATED | HOSTS | AT_DESK
ANYBODY = STRANGER | SIGNED_IN

# In the order in which they are called: what would spoil the world for the rest comes last.
TABLE = [
    (
        ANYBODY,
        """
        GET /health, GET /ready, GET /openapi.json, GET /v1/rules, GET /v1/keys, POST /v1/signup
        POST /v1/audits, GET /v1/players, GET /v1/players/{player}, GET /v1/restores
        GET /v1/games, GET /v1/games/{game}, GET /v1/games/{game}/events, GET /v1/games/{game}/luck
        GET /v1/games/{game}/export, GET /v1/games/{game}/receipt, GET /v1/games/{game}/remarks
        GET /v1/games/{game}/hands/{hand}/audit, GET /v1/games/{game}/hands/{hand}/record
        GET /v1/tournaments, GET /v1~, GET /v1~/bracket, GET /v1~/bracket.svg
        GET /v1~/entrants, GET /v1~/entrants.csv, GET /v1~/standings, GET /v1~/standings.csv
        GET /v1~/matches, GET /v1~/matches.csv, GET /v1~/matches/{match}
        GET /v1/seasons, GET /v1/seasons/{season}, GET /v1/seasons/{season}/nights
        GET /v1/seasons/{season}/standings, GET /v1/seasons/{season}/standings.csv
        GET /v1/seasons/{season}/partnerships, GET /v1/seasons/{season}/partnerships.csv
        GET /seasons, GET /seasons/{season}, GET /seasons/{season}/grid.csv
        GET /v1/ladders, GET /v1/ladders/{ladder}, GET /v1/ladders/{ladder}/table
        GET /v1/ladders/{ladder}/entries/{player}, GET /v1/ladders/{ladder}/games.jsonl
        GET /v1/ladders/{ladder}/entries/{player}/head-to-head
        GET /v1/ratings/players, GET /v1/ratings/players.csv, POST /v1/ratings/forecast
        GET /v1/ratings/partnerships, GET /v1/ratings/partnerships.csv
        GET /v1/ratings/players/{player}/history
        GET /v1/ratings/partnerships/{player}/{partner}/history
        GET /v1/ratings/pools, GET /v1/ratings/pools/{pool}

        GET /enter/{code}, POST /enter/{code}, POST /v1/entry-codes/{code}, GET /tournaments
        GET /, GET /static/{name}, GET /changes/{stream}, GET /api, GET /api/{name}
        GET /sign-in, POST /sign-in, GET /in/{secret}, GET /rules, GET /meld
        GET /audits, POST /audits, GET /audits/{packed}, GET /audits/{packed}/edit
        POST /audits/verdict
        GET /games, GET /games/{game}, GET /games/{game}/hands/{hand}, GET /play, POST /play
        GET /invitations/{game}
        GET /ratings, GET /ratings/partnerships, GET /ratings/forecast, GET /ratings/games/{game}
        GET /ratings/players.csv, GET /ratings/partnerships.csv
        GET /players/{player}, GET /partnerships/{one}/{other}
        GET /ladders, GET /ladders/{ladder}, GET /ladders/{ladder}/{player}
        GET /ladders/{ladder}/games, GET /v1/competitions/{ladder}
        GET /v1/competitions/{ladder}/result.jsonl
        GET ~, GET ~/seating, GET ~/bracket, GET ~/projector, GET ~/matches/{match}, GET ~/me/meld
        GET ~/me/changes
        GET ~/standings.csv, GET ~/matches.csv, GET ~/entrants.csv
        GET ~/print, GET ~/print/bracket, GET ~/print/rules, GET ~/print/score-sheets
        GET ~/print/seating, GET ~/print/standings, GET ~/print/tally-cards
        """,
    ),
    (
        SIGNED_IN,
        """
        GET /v1/me, GET /v1/turns, GET /v1/disputes, POST /v1/sign-in-links
        GET /account, POST /account, GET /disputes, GET ~/disputes, GET ~/me
        GET /ladders/{ladder}/yours
        """,
    ),
    (
        HOSTS,
        """
        POST /v1/players, POST /v1/games, POST /v1/tournaments, POST /v1/ladders
        POST /v1/ratings/pools, POST /v1/ratings/pools/{pool}/results
        GET /tournaments/new, POST /tournaments/new
        POST /v1/competitions, GET /competitions/new, POST /competitions/new
        """,
    ),
    (
        SEATED,
        """
        POST /v1/games/{game}/moves, POST /v1/games/{game}/remarks, POST /v1/games/{game}/accept
        POST /games/{game}/move, POST /games/{game}/say, POST /games/{game}/accept
        POST ~/me/check-in, POST ~/me/{match}/confirm
        GET ~/me/{match}/totals, POST ~/me/{match}/totals
        GET ~/me/{match}/hands/{number}, POST ~/me/{match}/hands/{number}
        POST ~/me/{match}/hands/{number}/remove
        """,
    ),
    (
        SEATED | AT_DESK,
        "PUT /v1~/matches/{match}/result, POST /v1~/matches/{match}/confirm",
    ),
    (
        SEATED | IN_CHARGE,
        """
        GET /v1~/matches/{match}/records, POST /v1~/matches/{match}/records
        PUT /v1~/entrants/{entrant}/presence, GET /v1/disputes/{dispute}
        GET /disputes/{dispute}, GET /disputes/{dispute}/records/{record}
        POST /disputes/{dispute}/records, GET /v1~/conduct, GET ~/conduct
        POST /v1~/matches/{match}/disputes
        POST /v1/disputes/{dispute}/replies, POST /v1/disputes/{dispute}/appeals
        GET ~/matches/{match}/dispute, POST ~/matches/{match}/dispute
        POST /disputes/{dispute}/replies, POST /disputes/{dispute}/appeals
        """,
    ),
    (
        SEATED | ADMIN,
        """
        POST /v1/games/{game}/disputes, GET /games/{game}/dispute, POST /games/{game}/dispute
        GET /v1/players/{player}/records
        GET /v1/players/{player}/tokens, POST /v1/players/{player}/tokens
        DELETE /v1/players/{player}/tokens/{token_id}, PUT /v1/ladders/{ladder}/entries/{player}
        PUT /v1/competitions/{ladder}/nominees/{player}, POST /ladders/{ladder}/yours/nominate
        """,
    ),
    (SEATED | IN_CHARGE, "POST /disputes/{dispute}/offers"),
    (SEATED | HOSTS, "GET /v1/players/{player}/conduct"),
    (IN_CHARGE, "GET /v1~/screen, GET ~/screen"),
    (OWNER, "GET /v1/ladders/{ladder}/screen, GET /ladders/{ladder}/screen"),
    (HOSTS, "GET /v1/players/{player}/screen, GET /players/{player}/screen"),
    (ADMIN, "GET /metrics, GET /people, POST /people, POST /people/director"),
    (ADMIN, "GET /admin/restore, POST /admin/restore, GET /admin/restoring"),
    (ADMIN, "POST /admin/second-folder"),
    (ADMIN, "GET /admin, POST /admin/backup, POST /v1/admin/backup, GET /v1/admin/failing-jobs"),
    (
        AT_DESK,
        """
        GET ~/desk, GET ~/desk/tally, GET ~/desk/results, GET ~/desk/matches/{match}
        PUT /v1~/results, PUT /v1~/tally, PUT /v1~/tally/sheet, POST ~/desk/tally
        POST ~/desk/scores, POST ~/desk/matches/{match}, POST ~/desk/matches/{match}/confirm
        """,
    ),
    (
        IN_CHARGE,
        """
        GET ~/desk/volunteers, POST ~/desk/volunteers, POST ~/desk/volunteers/dismiss
        PUT /v1~/volunteers/{player}, DELETE /v1~/volunteers/{player}
        """,
    ),
    (HOSTS, "POST /v1/seasons, GET /seasons/new, POST /seasons/new"),
    (
        OWNER,
        """
        PATCH /v1/seasons/{season}, POST /v1/seasons/{season}/playoff
        POST /v1/seasons/{season}/nights, DELETE /v1/seasons/{season}/nights/{night}
        GET /seasons/{season}/terms, POST /seasons/{season}/terms
        GET /seasons/{season}/nights, POST /seasons/{season}/nights
        POST /seasons/{season}/nights/remove
        GET /seasons/{season}/imported/{night}, POST /seasons/{season}/imported/{night}
        GET /seasons/{season}/import, POST /seasons/{season}/import
        GET /seasons/{season}/playoff, POST /seasons/{season}/playoff
        """,
    ),
    (
        OWNER,
        """
        POST /v1/ladders/{ladder}/pause, POST /v1/ladders/{ladder}/resume
        PATCH /v1/competitions/{ladder}, PUT /v1/competitions/{ladder}/authors/{player}
        GET /ladders/{ladder}/host, POST /ladders/{ladder}/host/status
        POST /ladders/{ladder}/host/expert, POST /ladders/{ladder}/host/deadline
        POST /ladders/{ladder}/host/admit, POST /ladders/{ladder}/host/remove
        """,
    ),
    (
        IN_CHARGE,
        """
        GET /v1~/log
        GET /v1~/prizes, PUT /v1~/prizes, POST /v1~/prizes/tags, POST ~/desk/prize-tags
        GET ~/desk/prizes, POST ~/desk/prizes, POST ~/desk/pot
        GET ~/desk/prizes/{prize}, POST ~/desk/prizes/{prize}
        GET /v1~/newsletter, GET /v1~/newsletter.html, GET /v1~/newsletter.xlsx
        GET ~/desk/newsletter, GET ~/desk/newsletter.html, GET ~/desk/newsletter.xlsx
        GET ~/desk/players, GET ~/desk/roster
        GET ~/desk/log, GET ~/desk/more, GET ~/desk/entrants/{entrant}
        GET ~/print/cards, POST ~/print/cards, POST ~/print/cards/one, POST ~/print/cards/cancel
        POST /disputes/{dispute}/referee, PUT /v1/disputes/{dispute}/referee
        POST /disputes/{dispute}/rulings, POST /v1/disputes/{dispute}/rulings

        PATCH /v1~
        POST /v1~/entrants, POST /v1~/roster, PATCH /v1~/entrants/{entrant}
        POST /v1~/start, POST /v1~/pause, POST /v1~/resume, POST /v1~/swap, POST /v1~/undo
        PUT /v1~/matches/{match}/forfeit

        POST ~/desk/players, POST ~/desk/players/check-in, POST ~/desk/roster
        POST ~/desk/start, POST ~/desk/pause, POST ~/desk/resume, POST ~/desk/undo
        POST /v1~/tie, POST ~/desk/tie
        POST ~/desk/matches/{match}/forfeit, POST ~/desk/entrants/{entrant}/place
        POST ~/desk/entrants/{entrant}/presence, POST ~/desk/entrants/{entrant}/swap
        POST ~/desk/entrants/{entrant}/substitute, POST /v1~/entrants/{entrant}/substitute
        POST ~/desk/entrants/{entrant}/adjustments, POST /v1~/entrants/{entrant}/adjustments
        POST ~/desk/entrants/{entrant}/adjustments/{adjustment}/take-back
        DELETE /v1~/entrants/{entrant}/adjustments/{adjustment}
        POST ~/desk/end, POST /v1~/end
        DELETE /v1~/entrants/{entrant}
        POST ~/desk/entrants/{entrant}/remove, GET ~/desk/terms, POST ~/desk/terms
        GET ~/desk/here, POST ~/desk/here, GET /v1~/regulars, POST ~/desk/archive
        GET ~/desk/self-entry, POST ~/desk/self-entry, POST ~/desk/self-entry/code
        POST ~/desk/self-entry/requests/{entry_request}, GET ~/print/entry-code
        GET /v1~/self-entry, POST /v1~/self-entry, DELETE /v1~/self-entry
        POST /v1~/self-entry/{entry_request}, DELETE /v1~/self-entry/{entry_request}
        """,
    ),
    (
        HOSTS,
        """
        GET /v1/members, GET /v1/members/doubles, PATCH /v1/players/{player}
        PUT /v1/players/{player}/distinct-from/{other}
        POST /v1/players/{player}/merge, DELETE /v1/players/{player}/merge
        GET /members, POST /members, POST /members/tags, POST /members/distinct
        GET /members/{player}, POST /members/{player}, GET /members/{player}/merge
        POST /members/{player}/merge, POST /members/{player}/unmerge
        """,
    ),
    (HOSTS, "GET /v1/rules/saved, GET /rules/saved"),
    (OWNER, "POST /v1/rules/saved, POST /rules/saved"),
    (OWNER, "DELETE /v1/rules/saved/{saved}, POST /rules/saved/delete"),
    (OWNER, "GET ~/desk/again, POST ~/desk/again, POST /v1~/again"),
    (HOSTS, "GET /ratings/import, POST /ratings/import"),
    (
        SEATED | IN_CHARGE,
        "POST /v1/disputes/{dispute}/withdrawal, POST /disputes/{dispute}/withdrawal",
    ),
    (ADMIN, "GET /v1/admin/player, PUT /v1/admin/player, POST /people/me"),
    (DIRECTOR, "POST /invitations/{game}/free, POST /invitations/{game}/start"),
    (SEATED | OWNER, "DELETE /v1/ladders/{ladder}/entries/{player}"),
    (SEATED | OWNER, "DELETE /v1/competitions/{ladder}/authors/{player}"),
    (SIGNED_IN, "POST /ladders/{ladder}/yours/withdraw"),
    (OWNER, "POST /v1/competitions/{ladder}/final, POST /ladders/{ladder}/host/final"),
    (OWNER, "POST /v1/ladders/{ladder}/close"),
    (SEATED | ADMIN, "POST /games/{game}/cancel, POST /v1/games/{game}/cancel"),
    (SIGNED_IN, "POST /account/revoke-tokens"),
    (SIGNED_IN, "POST /account/sign-out-others, POST /account/sign-out-everywhere"),
    (ANYBODY, "POST /invitations/{game}/sit, POST /in/{secret}, POST /sign-out"),
    (SEATED | ADMIN, "POST /v1/players/{player}/erase"),
]
