# Train the lesion model. Any setting can be given on the command line, as in `--epochs 4`.
dataset_dir: null  # IDRiD's or DDR's segmentation folder, photographs with <stem>_mask.png, or a list of image and mask
output_dir: runs/lesion_segmentation  # becomes a bundle; the same command resumes an unfinished run

# Network
variant: resnet  # resnet, mobile or nano: a row of `variants`
variants: {resnet: resnet18.a1_in1k, mobile: mobilenetv4_conv_small.e2400_r224_in1k, nano: test_resnet}
pretrained: true  # true (Hugging Face hub), false, or a folder with the backbone's weights
fine_tune_from: null  # a bundle's name or folder
network_def:
  _target_: custom_nets.LesionNet
  backbone: $@variants[@variant]
  widths: $[96] * (@variant == 'mobile') + [64, 32, 24]
  num_classes: $len(@data.classes)
  pretrained: "$@pretrained if not @fine_tune_from else False"

# Input
image_size: 768  # across the field, where a microaneurysm is about four pixels wide
lighting_correction: true
merge_classes: false  # one class for all lesions, even where the masks tell them apart
patch_size: 192
patches: 16  # from each photograph in an epoch, if it marks every class
healthy_dir: null  # graded datasets, whose grade-0 eyes teach what is no lesion
healthy_eyes: 150  # at most, from each of their sources

# Learning
epochs: 30
batch_size: 16  # patches, for each process
learning_rate: 5.0e-4
head_boost: 4  # how much faster the layers outside the backbone learn
weight_decay: 0.05
schedule: cosine  # cosine, exponential, warm_restarts or constant
warmup_epochs: 1
weight_average: 0.99  # 0 keeps the latest weights
patience: 12  # stop after this many validations with no better Dice; null never does
augmentation:
  _target_: drgrade.training.augment.Augmentation
  flips: true
  geometry: 1.0
  colour: 1.3
  outline: 0

data:
  _target_: drgrade.training.lesions.LesionData
  dataset_dir: "@dataset_dir"
  cache: "@cache"
  plan: "@plan"
  processes: "@processes"
  skip_missing: "@skip_missing"
  merge_classes: "@merge_classes"
  patches: "@patches"
  healthy_dir: "@healthy_dir"
  healthy_eyes: "@healthy_eyes"
heads: null  # Its classes come from the masks.
sample_weights: null
load_train: {_target_: drgrade.training.patches.LoadPatches, data: "@data", patch_size: "$min(@patch_size, @image_size)"}
load_validation: {_target_: drgrade.training.lesions.LoadLesions, data: "@data"}
train_batch: {_target_: drgrade.training.lesions.LesionBatch, data: "@data", augmentation: "@augmentation"}
val_batch: {_target_: drgrade.training.lesions.LesionBatch, data: "@data"}
val_batch_size: 1
loss_function: {_target_: drgrade.training.losses.LesionLoss}
metric: {_target_: drgrade.training.lesions.Dice, data: "@data"}
finish:
  _target_: drgrade.training.finish.FinishLesions
  data: "@data"
  evaluator: "@validate#evaluator"
  metric: "@metric"
  half_weights: "@half_weights"
  fast_path: "@fast_path"

# ---- Common to all bundles. Edit it in mscas_net, then run scripts/sync_bundles.py.
seed: 0
validation_fraction: 0.15  # of each source with no official validation split
test_fraction: 0.1  # likewise; training never looks at it
folds: null  # k, for k-fold validation
fold: 0
out_of_fold: false  # set the fold apart and validate on other eyes, as `drgrade cross-validate` does
skip_missing: false  # train on what is present, rather than stop at missing files and impossible grades
epoch_steps: null  # cut each epoch off after this many steps
accumulation_steps: 1
gradient_clip: 5.0
layer_decay: null  # as 0.75: each layer of the backbone learns at this share of the next one's rate
val_interval: 1
amp: true  # bfloat16, where the processor has it
compile: auto  # torch.compile; auto means on a GPU
processor: auto  # auto, cpu, cuda or cuda:N
workers: "$min(8, drgrade.parallel.cores() - 1) if @device.type == 'cuda' else 0"
half_weights: false  # store float16 weights
fast_path: true  # end by preparing the network for the CPU engine, and trying its int8 form
preprocessing_version: 2  # 1 decodes more coarsely, and is what release 0.1.0 trained on
cache_dir: null  # for cropped images; null is the user's cache folder
tracking_uri: null  # null is MLFLOW_TRACKING_URI, or else one SQLite database that all runs share
experiment: drgrade
run_name: null
distributed: false
timeout: 120  # minutes that a process waits for the others
bundle_root: null

imports:
  - $import torch
  - $import monai
  - $import drgrade
  - $import drgrade.core.heads
  - $import drgrade.parallel
  - $import drgrade.training.settings
initialize:
  - $drgrade.training.settings.check()
  - $torch.manual_seed(@seed)
training:
  - "@session"
  - $@session.train(@train#trainer, @data, @checkpoint, @finish)
run: "%training"

processes: {_target_: drgrade.models.processes.TorchProcessGroup, device: "@processor", distributed: "@distributed", timeout: "@timeout"}
device: $@processes.device
tracker:
  _target_: drgrade.store.tracking.Tracker
  tracking_uri: "@tracking_uri"
  experiment: "@experiment"
  run_name: "@run_name"
session: {_target_: drgrade.training.run.Run, output_dir: "@output_dir", processes: "@processes", tracker: "@tracker"}
cache:
  _target_: drgrade.imaging.cache.Cache
  settings:
    _target_: drgrade.imaging.prepare.Preprocessing
    size: "@image_size"
    lighting: "@lighting_correction"
    version: "@preprocessing_version"
  folder: "@cache_dir"
plan:
  _target_: drgrade.datasets.splits.SplitPlan
  validation_fraction: "@validation_fraction"
  test_fraction: "@test_fraction"
  folds: "@folds"
  fold: "@fold"
  seed: "@seed"
  out_of_fold: "@out_of_fold"
learner:
  _target_: drgrade.training.optimisation.Learner
  _requires_: "@data"
  network: "@network_def"
  processes: "@processes"
  fine_tune_from: "@fine_tune_from"
  heads: "@heads"
  average: "@weight_average"
  compile: "@compile"
optimizer:
  _target_: torch.optim.AdamW
  params: $@learner.parameter_groups(@learning_rate, @head_boost, @weight_decay, @layer_decay)
  fused: true
checkpoint:
  _target_: drgrade.training.checkpoint.Checkpoint
  output_dir: "@output_dir"
  learner: "@learner"
  optimizer: "@optimizer"
  evaluator: "@validate#evaluator"
  seed: "@seed"
  patience: "@patience"

train:
  preprocessing:  # Add MONAI's dictionary transforms to this list. `image` runs from 0 to 255.
    _target_: Compose
    transforms: ["@load_train"]
  dataset: {_target_: monai.data.Dataset, data: $@data.train, transform: "@train::preprocessing"}
  dataloader:
    _target_: torch.utils.data.DataLoader
    dataset: "@train#dataset"
    sampler:
      _target_: drgrade.training.sampling.EpochSampler
      dataset: "@train#dataset"
      processes: "@processes"
      seed: "@seed"
      weights: "@sample_weights"
    worker_init_fn: $monai.data.utils.worker_init_fn
    batch_size: "@batch_size"
    drop_last: $len(@train#dataloader#sampler) >= 8 * @batch_size
    num_workers: "@workers"
    multiprocessing_context: $drgrade.parallel.worker_start(@workers)
    pin_memory: $@device.type == 'cuda'
  inferer: {_target_: drgrade.training.batches.MixedPrecision, enabled: "@amp"}
  handlers:
    - {_target_: drgrade.training.optimisation.Averaging, learner: "@learner"}
    - _target_: drgrade.training.optimisation.Schedule
      optimizer: "@optimizer"
      kind: "@schedule"
      warmup_epochs: "@warmup_epochs"
      clip: "@gradient_clip"
    - {_target_: ValidationHandler, validator: "@validate#evaluator", interval: "@val_interval", epoch_level: true}
    - {_target_: drgrade.training.progress.Progress, tracker: "@tracker", metric: "@metric", processes: "@processes"}
    - {_target_: drgrade.training.checkpoint.Saving, checkpoint: "@checkpoint"}
  trainer:
    _target_: SupervisedTrainer
    device: "@device"
    max_epochs: "@epochs"
    epoch_length: $min(len(@train#dataloader), @epoch_steps or len(@train#dataloader))
    train_data_loader: "@train#dataloader"
    prepare_batch: "@train_batch"
    network: $@learner.training
    inferer: "@train#inferer"
    loss_function: "@loss_function"
    optimizer: "@optimizer"
    accumulation_steps: "@accumulation_steps"
    optim_set_to_none: true
    decollate: false
    train_handlers: "@train#handlers"

validate:
  preprocessing: {_target_: Compose, transforms: ["@load_validation"]}
  dataset: {_target_: monai.data.Dataset, data: $@processes.shard(@data.validation), transform: "@validate::preprocessing"}
  dataloader:
    _target_: torch.utils.data.DataLoader
    dataset: "@validate#dataset"
    batch_size: "@val_batch_size"
    num_workers: "@workers"
    multiprocessing_context: $drgrade.parallel.worker_start(@workers)
    pin_memory: $@device.type == 'cuda'
  inferer: "%train#inferer"
  key_metric: {score: "@metric"}
  handlers: []
  evaluator:
    _target_: SupervisedEvaluator
    device: "@device"
    val_data_loader: "@validate#dataloader"
    prepare_batch: "@val_batch"
    network: $@learner.ema_model
    inferer: "@validate#inferer"
    key_val_metric: "@validate#key_metric"
    decollate: false
    val_handlers: "@validate#handlers"
