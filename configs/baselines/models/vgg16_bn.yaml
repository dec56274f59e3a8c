# A row of WGLIN's tables I and II. Merge it after baselines/timm.yaml.
backbone: vgg16_bn
learning_rate: 1.0e-4
