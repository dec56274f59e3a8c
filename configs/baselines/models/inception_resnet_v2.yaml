# A row of WGLIN's tables I and II. Merge it after baselines/timm.yaml.
backbone: inception_resnet_v2
learning_rate: 1.0e-4
