"""What is allowed and who wins. It knows no text and no page."""
