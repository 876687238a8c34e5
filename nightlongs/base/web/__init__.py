"""Code that all requests share: access checks, rate limits, form fields, logging, progress and downloads."""
