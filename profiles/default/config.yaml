# Snakemake lays this over every other profile, so keep it to what suits them all.
__use_yte__: true
__definitions__:
  - from unidiom.experiments import machine
scheduler: greedy  # the default solves an integer program after every job, which costs more than it saves
force-use-threads: true  # scoring a cell takes less time than starting a process for it
rerun-incomplete: true
?if machine.runs_jobs():
  resources: ?machine.limits()
  max-threads: ?max(1, machine.cores() // max(2, len(machine.gpus())))
