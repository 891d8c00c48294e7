"""Signing in and out, one's own account, and the administrator's list of people."""
