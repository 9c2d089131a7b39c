# shellcheck shell=bash
# Formatting and static checks of every tracked file.
scripts/lint
