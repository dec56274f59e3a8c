# Eq. 11 with key and value weights for each view, as in runs of release 0.1.0.
network_def#projected_query: true
