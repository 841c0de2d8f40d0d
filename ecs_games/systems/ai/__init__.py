"""Entities that choose their own way, and bots that play for a person."""
