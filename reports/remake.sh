#!/bin/sh
# Remakes reports/reference/ in Renode. Usage: reports/remake.sh CORPUS [OPTION OF EVAL...]
# The copy that is kept holds no recordings, and no path outside the corpus.
set -eu
reports=$(cd "$(dirname "$0")" && pwd)
corpus=$(cd "${1:?give the folder of the Speech Commands test set}" && pwd)
shift
PATH=$PATH:$reports/../.venv/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
name=$(basename "$corpus")
ln -s "$corpus" "$name"
cp "$reports/budget.toml" .
ossicle eval "$name" --out .run --budget budget.toml "$@" >/dev/null || [ $? = 1 ]
ossicle report .run --no-audio --out "$reports/reference"
