# A timm model in place of the bundle's network: single-view on mscas_net, multi-view on wglin.
# Name any other with --backbone.
backbone: resnet18.a1_in1k
pretrained: true
learning_rate: 5.0e-4
network_def:
  _target_: custom_nets.Baseline
  backbone: "@backbone"
  num_views: "@num_views"
  in_channels: $4 if @lesion_maps else 3
  num_classes: "@outputs"
  pretrained: "$@pretrained if not @fine_tune_from else False"
  image_size: "@image_size"
