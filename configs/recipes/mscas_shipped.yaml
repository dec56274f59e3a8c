# The second stage of the shipped weights; scripts/reproduce_weights.py gives it its data and its starting point.
epochs: 10
learning_rate: 1.2e-4
head_boost: 2
weight_average: 0.997
patience: null
repeats: {idrid: 2}
half_weights: true
network_def#drop_path: 0.2
