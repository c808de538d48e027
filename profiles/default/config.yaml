# Snakemake lays this over every other profile, so keep it to what suits them all.
scheduler: greedy  # the default solves an integer program after every job, which costs more than it saves
rerun-triggers: mtime  # a result's name already holds its settings, inputs and code
force-use-threads: true  # scoring a cell takes less time than starting a process for it
