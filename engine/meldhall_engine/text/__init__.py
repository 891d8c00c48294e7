"""Text in and out: reading files and numbers, and the notation of rule sets and figures."""
