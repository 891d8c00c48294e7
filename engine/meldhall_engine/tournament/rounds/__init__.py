"""Moving a tournament from round to round and from stage to stage, and back."""
