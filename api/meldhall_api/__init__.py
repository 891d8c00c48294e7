"""The ways in: the command line, the web pages and the JSON routes, and the server for both."""
