# Temporal's dynamic configuration for Sepia.

# Workspaces take turns at the workers. Without this, a Workspace that queues many plans delays all the others.
matching.enableFairness:
  - value: true
# Turns are taken within a partition.
matching.numTaskqueueReadPartitions:
  - value: 1
matching.numTaskqueueWritePartitions:
  - value: 1

# These shorten the time between two steps.
history.transferProcessorMaxPollRPS:
  - value: 1000
system.enableActivityEagerExecution:
  - value: true

frontend.enableServerVersionCheck:
  - value: false
