"""The administrator's pages: backups, restoring, and jobs that keep failing."""
