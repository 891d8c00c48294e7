"""The HTTP machinery that routes and pages share: the request, its guards and its errors."""
