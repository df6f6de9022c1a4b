# The toolchain that ./sepia creates. A checkout is built with the machine's own Maven.
name: sepia
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openjdk=25
  - opentofu=1.11.5
  - temporalio-cli=1.7.0
  - postgresql=18
  - git
  - openssh
  - nodejs=26
  - bubblewrap # [linux]
  - socat # [linux]
  - terraform-provider-local
  - terraform-provider-random
  - terraform-provider-tls
