"""The HTTP server: routes, guards, and running a task with a time limit."""
