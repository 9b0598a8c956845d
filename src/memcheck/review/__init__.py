"""`memcheck review`: what the agents learnt, changed and removed, and what waits for the owner."""
