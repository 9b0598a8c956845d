"""Finding the memories that bear on a task, and making them safe to hand to an agent."""
