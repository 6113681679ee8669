"""The page and its HTTP API. The server checks and routes; worker processes call the library."""

# The page may load nothing from another origin, whether it is served or is a static site.
CONTENT_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'"
