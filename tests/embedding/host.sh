#!/usr/bin/env bash
# host.sh HOST MODULE: runs host.c in a locale with a decimal comma. It must succeed without a word.
set -euo pipefail
host=$(realpath "$1") module=$(realpath "$2")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
localedef --inputfile de_DE --charmap ISO-8859-1 ./comma || exit 77
status=0
"$host" "$module" >output 2>&1 || status=$?
cat output
[[ $status == 0 && ! -s output ]]
