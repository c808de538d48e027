#!/usr/bin/env bash
# Jobs must run the very unidiom that planned them, so point at it rather than install another.
set -eu
python -c 'import os, pathlib, sysconfig
pathlib.Path(sysconfig.get_path("purelib"), "unidiom.pth").write_text(os.environ["UNIDIOM_SOURCE"])'
