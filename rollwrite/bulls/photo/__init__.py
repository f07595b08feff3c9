"""Reading a finished sheet from its picture."""
