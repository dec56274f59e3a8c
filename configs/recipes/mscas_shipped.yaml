# The shipped grader. scripts/reproduce_weights.py gives it its data, and runs it small first and large last.
variant: mobile
network_def#pooling: logsumexp
network_def#qk_norm: true
network_def#shortcuts: true
heads: [grade, oedema, other, ungradable, no_macula, defect, lesions]
frozen_stages: 0
image_size: 512
spoilt: 0.15
balance: true
learning_rate: 6.0e-4
head_boost: 1
warmup_epochs: 0.2
weight_average: 0.998
patience: null
sensitivity: 0.88
half_weights: true
