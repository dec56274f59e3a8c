# Train MSCAS-Net. Any setting can be given on the command line, as in `--epochs 4`.
dataset_dir: null  # a dataset folder or label file, or a list of them
output_dir: runs/mscas_net  # becomes a bundle; the same command resumes an unfinished run

# Network
variant: tiny  # tiny (Swin-T), base (Swin-B, with image_size 384), mobile (MobileNetV4) or nano
backbone: null  # any timm model with three scales, in place of the variant's
pretrained: true  # true (Hugging Face hub), false, or a file or folder with the backbone's weights
fine_tune_from: null  # a bundle's name or folder; its network, input and heads stand unless you name others
heads: [grade]  # then any of oedema, other, ungradable, no_macula, defect and lesions
frozen_stages: 1
checkpointing: false  # recompute activations, to save memory
network_def:
  _target_: custom_nets.MSCASNet
  variant: "@variant"
  backbone: "@backbone"
  pretrained: "$@pretrained if not @fine_tune_from else False"
  image_size: "@image_size"
  frozen_stages: "@frozen_stages"
  checkpointing: "@checkpointing"
  num_classes: "@outputs"
  drop_path: 0.1

# Input
image_size: 224
lighting_correction: true
num_views: null  # a single-view network: an eye is graded from its worst view
view_dropout: 0
derived_views: 0
borrowed_views: 0
lesion_maps: null

# Learning
epochs: 20
batch_size: 16  # for each process
loss: ordinal  # plain, weighted, focal or ordinal
learning_rate: 1.0e-4
head_boost: 3  # how much faster the layers outside the backbone learn
weight_decay: 0.05
schedule: cosine  # cosine, exponential, warm_restarts or constant
warmup_epochs: 0.5
weight_average: 0.995  # 0 keeps the latest weights
patience: 8  # stop after this many validations with no better quadratic kappa; null never does
augmentation:
  _target_: drgrade.training.augment.Augmentation
  flips: true
  geometry: 1.0
  colour: 1.0
  outline: 1.0
spoilt: 0  # the share of photographs that are spoilt on purpose, to teach the quality heads
lesion_donors: null  # photographs with masks, whose lesions are laid onto healthy eyes
pasting:
  _target_: drgrade.training.pasting.LesionPasting
  _disabled_: "$not @lesion_donors"
  dataset_dir: "@lesion_donors"
  data: "@data"

# ---- Common to the grading bundles. Edit it in mscas_net, then run scripts/sync_bundles.py.
sensitivity: 0.95  # for referable eyes; sets the referral threshold
repeats: null  # as {idrid: 2, aptos: 0.5}: how often an epoch shows each source
balance: false  # give every source about the same mix of grades

outputs: $len(drgrade.core.heads.output_names(@heads))
maps:
  _target_: drgrade.models.lesion_maps.open_lesion_maps
  source: "@lesion_maps"
  device: $str(@device)
data:
  _target_: drgrade.training.data.GradingData
  dataset_dir: "@dataset_dir"
  cache: "@cache"
  plan: "@plan"
  processes: "@processes"
  skip_missing: "@skip_missing"
  num_views: "@num_views"
  lesion_maps: "@maps"
  heads: "@heads"
  spoilt: "@spoilt"
sample_weights: {_target_: drgrade.training.sampling.sample_weights, data: "@data", repeats: "@repeats", balance: "@balance"}
load_train: {_target_: drgrade.training.data.LoadViews, data: "@data", training: true}
load_validation: {_target_: drgrade.training.data.LoadViews, data: "@data"}
train_batch:
  _target_: drgrade.training.batches.GradingBatch
  data: "@data"
  augmentation: "@augmentation"
  pasting: "@pasting"
  view_dropout: "@view_dropout"
  derived_views: "@derived_views"
  borrowed_views: "@borrowed_views"
val_batch: {_target_: drgrade.training.batches.GradingBatch, data: "@data"}
val_batch_size: "@batch_size"
loss_function:
  _target_: drgrade.training.losses.HeadsLoss
  heads: "@heads"
  grade_loss: {_target_: drgrade.training.losses.GradeLoss, kind: "@loss", grade_counts: "$@data.grade_counts"}
metric: {_target_: drgrade.training.validation.QuadraticKappa, data: "@data"}
finish:
  _target_: drgrade.training.finish.FinishGrading
  data: "@data"
  evaluator: "@validate#evaluator"
  metric: "@metric"
  half_weights: "@half_weights"
  sensitivity: "@sensitivity"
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
