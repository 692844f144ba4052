# shellcheck shell=bash
# What the recipes' tests share. A test sets `name` for each case, and sends the output to check to $log.
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
log=$scratch/log
name=
failures=0

fail() {
  echo "FAILED: $name: $1"
  sed 's/^/    /' "$log"
  failures=$((failures + 1))
}
says() { grep -qE -e "$1" "$log" || fail "the output lacks: $1"; }
never_says() { ! grep -qE -e "$1" "$log" || fail "the output has: $1"; }

# mock FILE SCRIPT
mock() {
  mkdir -p "${1%/*}"
  printf '#!/bin/sh\n%s\n' "$2" > "$1"
  chmod +x "$1"
}
