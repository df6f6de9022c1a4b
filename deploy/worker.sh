#!/bin/sh
# Starts one of several workers that share a volume. Each takes the first directory that no other holds, so a container
# that replaces another also takes over its Runs. The lock lasts as long as the JVM, which inherits it.
set -eu
volume=${1:-/var/lib/sepia}
number=0
while :; do
  number=$((number + 1))
  exec 8>"$volume/worker-$number.lock"
  if flock --nonblock 8; then break; fi
done
export SEPIA_WORKER_DIRECTORY="$volume/worker-$number"
exec sepia worker
