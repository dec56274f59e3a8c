"""`drgrade review` and `drgrade audit`: graders sign off the results, and the results are held against them."""
