"""What luck adds to the server: the job that follows a rated game, and its table."""

from meldhall_service.luck import deals, rated_games
from meldhall_service.projections import jobs
from meldhall_service.runtime.feature import Feature

FEATURE = Feature(
    jobs={jobs.AssessLuck: rated_games.store_luck_and_rate},
    on_lost_commits=deals.luck_cache.reset,
    other_tables={"game_luck": "A later version may value the same cards a little differently."},
)
