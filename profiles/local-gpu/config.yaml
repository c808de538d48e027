# One machine. The workflow counts its GPUs and leases one to each model job; with none, jobs use the CPU.
# To keep some GPUs free, set CUDA_VISIBLE_DEVICES.
cores: all
retries: 1
keep-going: true
