# Grade eyes with WGLIN. The results are those of `drgrade grade --bundle wglin`.
network_def:  # The shipped network, for MONAI's export tools. Grading takes it from bundle_root.
  _target_: custom_nets.WGLIN
  depth: 3
  width: 144
  heads: 3
  shared_views: true

# ---- Common to the grading bundles. Edit it in mscas_net, then run scripts/sync_bundles.py.
report: true  # write report.html beside grades.csv
quality_gate: true
precision: auto  # auto uses int8 where the bundle has passed its trial; or fp32
flips: false  # average over each photograph and its three mirror images
lesion_maps: null  # the folder of masks, for a bundle that was trained on such a folder

inferer:
  _target_: drgrade.grading.grader.Grader
  bundle: "@bundle_root"
  device: "@device"
  precision: "@precision"
  quality_gate: "@quality_gate"
  lesion_maps: "@lesion_maps"
  lesions: "@report"
  flips: "@flips"
evaluator:
  _target_: drgrade.apps.grading_job.GradingJob
  grader: "@inferer"
  intake: "@dataset"
  output: "@output_dir"
  report: "@report"
  overwrite: "@overwrite"
  processes: "@processes"

# ---- Common to all bundles. Edit it in mscas_net, then run scripts/sync_bundles.py.
dataset_dir: null  # a folder, photograph or list, or several of them
output_dir: results
bundle_root: null  # a finished run; null is the bundle that holds this file
pattern: null  # how names give the patient and the side, as "{patient}/scan-*-{eye}"
overwrite: false  # replace other results in output_dir
processor: auto  # auto, cpu, cuda or cuda:N
distributed: false
timeout: 120

imports:
  - $import drgrade
  - $import drgrade.training.settings
initialize:
  - $drgrade.training.settings.check()
inference:
  - {_target_: drgrade.intake.files.as_paths, sources: "@dataset_dir"}
  - $@evaluator.run().exit_if_failed()
run: "%inference"

processes: {_target_: drgrade.models.processes.TorchProcessGroup, device: "@processor", distributed: "@distributed", timeout: "@timeout"}
device: $str(@processes.device)
dataset:
  _target_: drgrade.intake.eyes.open_intake
  sources: "@dataset_dir"
  pattern: "@pattern"
