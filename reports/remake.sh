#!/bin/sh
# Remakes reports/reference/ in Renode, and its picture in docs/.
# Usage: reports/remake.sh CORPUS [OPTION OF EVAL...]
# The copy that is kept holds no recordings, and names the corpus by its last folder only.
set -eu
reports=$(cd "$(dirname "$0")" && pwd)
corpus=$(cd "${1:?give the folder of the Speech Commands test set}" && pwd)
shift
PATH=$reports/../.venv/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
name=$(basename "$corpus")
ln -s "$corpus" "$name"
cp "$reports/budget.toml" .
ossicle eval "$name" --out .run --budget budget.toml "$@" >/dev/null || [ $? = 1 ]
ossicle report .run --no-audio --out "$reports/reference"
[ "$(id -u)" = 0 ] && as_root=--no-sandbox
chromium --headless ${as_root-} --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --hide-scrollbars --window-size=1100,1195 \
    --user-data-dir=.browser --screenshot=.page.png "$reports/reference/report.html" 2>/dev/null
python -c 'import sys, PIL.Image
PIL.Image.open(".page.png").convert("RGB").quantize(256, method=1).save(sys.argv[1], optimize=True)
' "$reports/../docs/report.png"
