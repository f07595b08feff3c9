"""Solving, generating and balancing fields."""
