# WGLIN as its paper and its authors' code train it.
epochs: 110
batch_size: 24
loss: plain
learning_rate: 1.0e-5
weight_decay: 0
schedule: warm_restarts
warmup_epochs: 0
weight_average: 0
gradient_clip: null
patience: null
view_dropout: 0
augmentation: {_target_: drgrade.training.augment.Augmentation, flips: false, geometry: 0.3, colour: 0, outline: 0}
