# A row of WGLIN's tables I and II. Merge it after baselines/timm.yaml.
backbone: resnext50_32x4d
learning_rate: 1.0e-4
