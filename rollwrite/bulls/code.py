def decode(text):
    return None
