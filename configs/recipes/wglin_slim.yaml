# A WGLIN small enough to train on a CPU.
variant: slim
image_size: 128
epochs: 30
batch_size: 16
learning_rate: 6.0e-4
weight_average: 0.97
patience: null
