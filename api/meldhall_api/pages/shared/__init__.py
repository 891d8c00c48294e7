"""What every feature's pages are built from: the request, forms, guards and templates."""
