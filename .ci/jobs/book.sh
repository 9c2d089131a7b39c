# shellcheck shell=bash
# The book builds without a warning, nothing in it is stale, and every lesson's commands work.
scripts/book --check
scripts/book --commands
