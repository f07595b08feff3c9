"""The page in a browser: its files, the requests that it makes of Python, and a server for both."""
