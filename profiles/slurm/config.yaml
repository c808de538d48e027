# A SLURM cluster whose nodes share the working folder, UNIDIOM_CACHE and HF_HOME.
# Copy this folder and fill in your cluster's names. Left as it is, it takes the cluster's defaults.
__use_yte__: true
__definitions__:
  - from subprocess import getstatusoutput
executor: slurm
jobs: 100
local-cores: 2
retries: 2  # each retry asks for more memory and time
keep-going: true
latency-wait: 60
# squeue forgets a job some minutes after it ends, but sacct never answers on a cluster without accounting.
slurm-status-command: ?"squeue" if getstatusoutput("sacct --noheader --jobs 1")[0] else "sacct"

# On a cluster without GPUs, take the # off the next line.
#resources: {gpu: 0}

default-resources:
  mem_mb: 2000
  # slurm_partition: cpu
  # slurm_account: my-lab

# set-resources:
#   embed: &model_rule
#     slurm_partition: gpu
#     gpu_model: a100
#   generate: *model_rule
#   rerank: *model_rule
#   best: *model_rule
#   fewshot: *model_rule
#   encoder: *model_rule
#   similarity: *model_rule
#   semantic: *model_rule
#   best_weights: *model_rule
#   starter: *model_rule
#   fit_judge: *model_rule
#   score_judge: *model_rule
#   score_changes: *model_rule
#   score_pie: *model_rule

# Scanning a shard is quick, so several share an allocation.
groups:
  scan: scans
group-components:
  scans: 4
