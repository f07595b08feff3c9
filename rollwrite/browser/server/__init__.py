"""The server on the user's own computer. It trusts no request."""
