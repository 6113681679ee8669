"""The page and its HTTP API. The server checks and routes; worker processes call the library."""
