#!/bin/sh
# Creates or upgrades Temporal's two databases. It runs before each start of Temporal.
set -eu
tool() { temporal-sql-tool --plugin postgres12 --endpoint temporal-postgres --port 5432 --user temporal "$@"; }
for pair in temporal:temporal temporal_visibility:visibility; do
  database=${pair%:*}
  tool --database "$database" create
  tool --database "$database" setup-schema --version 0.0
  tool --database "$database" update-schema --schema-dir "/etc/temporal/schema/postgresql/v12/${pair#*:}/versioned"
done
