#!/bin/sh
# gate.sh BRANCH [OPTIONS OF versus]: fail if this checkout is slower than the commit at which it left BRANCH.
set -eu
git archive --output .base.tar "$(git merge-base HEAD "$1")"
shift
git archive --output .change.tar HEAD

status=0
cryptobench versus main change --config gate.yaml "$@" >versus.md || status=$?
cat versus.md
if [ "$status" = 5 ]; then
  echo "warning: a cell is inconclusive" >&2
  exit 0
fi
exit "$status"
