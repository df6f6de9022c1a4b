# The toolchain that ./sepia creates. Everything else comes from Maven Central.
name: sepia
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openjdk=25
  - maven=3.9
  - opentofu=1.11.5
  - temporalio-cli=1.7.0
  - postgresql=18
  - git
  - openssh
  - nodejs>=24
  - bubblewrap # [linux]
  - socat # [linux]
  - terraform-provider-local
  - terraform-provider-random
  - terraform-provider-tls
