"""What every command is built from: options, output, files and requests to a server."""
