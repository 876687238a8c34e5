"""This package parses and renders a page's Markdown. Nothing in it touches the database."""
