# Merged last, this turns any bundle's training into one short epoch of a small network.
variant: nano
pretrained: false
image_size: 64
epochs: 1
batch_size: 8
epoch_steps: 12
compile: false
fast_path: false
