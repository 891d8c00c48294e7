"""The web server: the application, its worker processes, its connections and its log."""
