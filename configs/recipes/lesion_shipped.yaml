# The shipped lesion model. scripts/reproduce_weights.py gives it its data and its encoder's weights.
variant: mobile
image_size: 1024
patch_size: 256
patches: 32
healthy_eyes: 80
validation_fraction: 0.12
test_fraction: 0
epochs: 30
val_interval: 5
learning_rate: 1.5e-3
head_boost: 2
warmup_epochs: 0.5
weight_average: 0.995
patience: null
augmentation: {_target_: drgrade.training.augment.Augmentation, flips: true, geometry: 1.0, colour: 0.8, outline: 0}
half_weights: true
