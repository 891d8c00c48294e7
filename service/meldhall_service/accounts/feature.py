"""What accounts add to the server: the tables of players and their secrets."""

from meldhall_service.runtime.feature import Feature

FEATURE = Feature(
    other_tables={
        "players": "Names are kept out of the log, so that they can be erased.",
        "merges": "Which records are one person. The log keeps the ids as they were.",
        "name_changes": "A mark that tells a worker that the pages it has drawn are out of date.",
        "tokens": "Secrets.",
        "passes": "Secrets.",
        "revoked_passes": "Secrets that a restore must not bring back.",
    }
)
