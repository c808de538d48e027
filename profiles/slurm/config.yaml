# A SLURM cluster whose nodes share the working folder, UNIDIOM_CACHE and HF_HOME.
# Copy this folder and fill in your cluster's names. Left as it is, it takes the cluster's defaults.
executor: slurm
jobs: 100
local-cores: 2
retries: 2  # each retry asks for more memory and time
keep-going: true
latency-wait: 60
slurm-status-command: squeue  # sacct never answers on a cluster without accounting

# On a cluster without GPUs, take the # off the next line.
#resources: {gpu: 0}

default-resources:
  mem_mb: 2000
  # slurm_partition: cpu
  # slurm_account: my-lab

# set-resources:
#   predict: &model_rule
#     slurm_partition: gpu
#     gpu_model: a100
#   fewshot: *model_rule
#   encoder: *model_rule
#   similarity: *model_rule
#   semantic: *model_rule
#   best_weights: *model_rule
#   starter: *model_rule
#   fit_judge: *model_rule
#   score_judge: *model_rule
#   score_magpie: *model_rule
#   prompt_on_pie: *model_rule
#   score_pie: *model_rule

# Scanning a shard is quick, so several share an allocation.
groups:
  scan: scans
group-components:
  scans: 4
