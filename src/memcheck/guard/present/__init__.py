"""What `guard` and `handoff` print: text, JSON, and the trend as a chart or a page."""
