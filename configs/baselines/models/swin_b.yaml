# A row of WGLIN's tables I and II. Merge it after baselines/timm.yaml.
backbone: swin_base_patch4_window7_224
learning_rate: 1.0e-4
