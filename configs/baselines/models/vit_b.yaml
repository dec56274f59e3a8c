# A row of WGLIN's tables I and II. Merge it after baselines/timm.yaml.
backbone: vit_base_patch16_224
learning_rate: 1.0e-4
