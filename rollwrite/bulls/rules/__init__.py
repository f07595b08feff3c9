"""What is allowed and what it scores. It knows no text and no page."""
