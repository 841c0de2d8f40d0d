"""Systems, their running order, and the scheduler that runs them."""
