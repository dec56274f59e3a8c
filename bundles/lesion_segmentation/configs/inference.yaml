# Write <stem>_mask.png for each photograph, at its own size, and an overlay to look at.
network_def:
  _target_: custom_nets.LesionNet
  backbone: mobilenetv4_conv_small.e2400_r224_in1k
  widths: [96, 64, 32, 24]
  num_classes: 4

mask_format: png  # png or nifti
overlays: true

inferer: {_target_: drgrade.models.segmenter.Segmenter, bundle: "@bundle_root", device: "@device"}
evaluator:
  _target_: drgrade.apps.mask_job.MaskJob
  segmenter: "@inferer"
  intake: "@dataset"
  output: "@output_dir"
  mask_format: "@mask_format"
  overlays: "@overlays"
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
