# What `make demo` trains: a very small MSCAS-Net, from scratch, on synthetic images.
variant: nano
pretrained: false
frozen_stages: 0
image_size: 96
epochs: 12
learning_rate: 1.0e-3
head_boost: 1
weight_average: 0.9
augmentation: {_target_: drgrade.training.augment.Augmentation, geometry: 0, colour: 0.3, outline: 0}
compile: false
