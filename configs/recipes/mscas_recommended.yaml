# For a GPU and full-size photographs: the default recipe with more pixels, longer, and all stages learning.
# Its accuracy has not been measured.
image_size: 448
frozen_stages: 0
network_def#drop_path: 0.2
epochs: 30
batch_size: 32
weight_average: 0.998
patience: 10
