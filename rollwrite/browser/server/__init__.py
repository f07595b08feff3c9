"""The page's first home: a server on this computer, which trusts no request."""
