"""How a review is shown."""
