"""Where the agent hosts keep their files on this machine."""
