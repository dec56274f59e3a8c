# The shipped WGLIN. scripts/reproduce_weights.py gives it its data, and each stage its views, epochs and rate.
variant: slim
network_def#shared_views: true
network_def#dropout: 0
image_size: 160
view_dropout: 0
balance: true
warmup_epochs: 0.5
weight_average: 0.995
patience: null
validation_fraction: 0
test_fraction: 0
augmentation: {_target_: drgrade.training.augment.Augmentation, flips: true, geometry: 1, colour: 1, outline: 0.5}
compile: false
half_weights: true
fast_path: false
