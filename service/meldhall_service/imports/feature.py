"""What imports add to the server: the tables of senders' choices."""

from meldhall_service.runtime.feature import Feature

FEATURE = Feature(
    other_tables={
        "import_choices": "How each director's spreadsheets are read. The log has what they held.",
        "import_spellings": "Other names for players, which can be erased.",
    }
)
