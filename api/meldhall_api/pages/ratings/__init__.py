"""The rating pages: leaderboards, profiles, forecasts and importing past results."""
