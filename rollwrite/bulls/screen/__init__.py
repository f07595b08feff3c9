"""Raging Bulls in the browser: fields to tap, solo play, and the designer."""
