"""Builds the static site and the JavaScript package. docs/browser.md describes both."""
