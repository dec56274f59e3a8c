# MSCAS-Net as its paper trains it: Swin-B at 384 px, Adam, class-weighted loss, no augmentation.
variant: base
image_size: 384
lighting_correction: false
frozen_stages: 0
network_def#drop_path: 0.0
epochs: 40
batch_size: 32
loss: weighted
learning_rate: 1.0e-4
head_boost: 1
weight_decay: 0
schedule: exponential
warmup_epochs: 0
weight_average: 0
gradient_clip: null
patience: null
augmentation: null
