"""The list of features. Starting a worker and rebuilding the read models both go by it."""

from meldhall_service.accounts import feature as accounts
from meldhall_service.competitions import feature as competitions
from meldhall_service.conduct import feature as conduct
from meldhall_service.disputes import feature as disputes
from meldhall_service.games import feature as games
from meldhall_service.imports import feature as imports
from meldhall_service.ladders import feature as ladders
from meldhall_service.luck import feature as luck
from meldhall_service.prizes import feature as prizes
from meldhall_service.ratings import feature as ratings
from meldhall_service.runtime.feature import StreamKind
from meldhall_service.screen import feature as screen
from meldhall_service.seasons import feature as seasons
from meldhall_service.tournaments import feature as tournaments

FEATURES = (
    games.FEATURE,
    tournaments.FEATURE,
    seasons.FEATURE,
    prizes.FEATURE,
    disputes.FEATURE,
    conduct.FEATURE,
    screen.FEATURE,
    ladders.FEATURE,
    competitions.FEATURE,
    luck.FEATURE,
    ratings.FEATURE,
    imports.FEATURE,
    accounts.FEATURE,
)

STREAM_KINDS = tuple(kind for feature in FEATURES for kind in feature.streams)


def kind_of(stream: str) -> StreamKind:
    """Return a stream's kind, which the start of its id shows."""
    for kind in STREAM_KINDS:
        if stream.startswith(kind.id_prefix):
            return kind
    raise LookupError(f"No feature has a stream such as {stream}.")
