# Score a trained bundle on labelled photographs, in float32 and with no quality gate.

# ---- Common to all bundles. Edit it in mscas_net, then run scripts/sync_bundles.py.
dataset_dir: null  # a dataset folder or label file, such as a run's split.csv
output_dir: evaluation
bundle_root: null  # a finished run, or a list of them as an ensemble; null is the bundle that holds this file
split: auto  # train, validation, test or all; auto is test where the data has one, else all
skip_missing: false
flips: false  # average over each photograph and its three mirror images
lesion_maps: null  # the folder of masks, for a bundle that was trained on such a folder
processor: auto
tracking_uri: null
experiment: drgrade
run_name: null
distributed: false
timeout: 120

imports:
  - $import drgrade
  - $import drgrade.training.settings
initialize:
  - $drgrade.training.settings.check()
processes: {_target_: drgrade.models.processes.TorchProcessGroup, device: "@processor", distributed: "@distributed", timeout: "@timeout"}
evaluation:
  _target_: drgrade.apps.evaluation.evaluate
  bundle: "@bundle_root"
  dataset_dir: "@dataset_dir"
  output_dir: "@output_dir"
  split: "@split"
  skip_missing: "@skip_missing"
  lesion_maps: "@lesion_maps"
  flips: "@flips"
  device: $str(@processes.device)
  processes: "@processes"
  tracker:
    _target_: drgrade.store.tracking.Tracker
    tracking_uri: "@tracking_uri"
    experiment: "@experiment"
    run_name: "@run_name"
run: $@evaluation
