# For training, evaluation or inference under torchrun:
#   torchrun --nproc-per-node 4 -m -- monai.bundle run training --config_file "['...', 'configs/distributed.yaml']" ...
# NCCL joins GPUs and gloo joins CPUs. All machines must see the data and output_dir at the same paths.
distributed: true  # fail, rather than train one copy for each process, if torchrun is missing
timeout: 120  # minutes that a process waits for the others
