# What the reference check needs beyond the build. Sourced by build.sh.

have apt-get || fail 'The reference check needs Debian or Ubuntu.'

# Debian's packages are for Debian's own Python, whichever one is first on the PATH.
export PYTHON=${PYTHON:-/usr/bin/python3}

python_runs() { "$PYTHON" -c "$1" 2>/dev/null; }

lacking=()
have Rscript || lacking+=(r-base-core)
for module in pandas scipy sklearn sphinx; do
  python_runs "import $module" || lacking+=("python3-$module")
done
python_runs "import mkdocs.utils; mkdocs.utils.get_theme_dir('material')" ||
  lacking+=(mkdocs mkdocs-material)
[ ${#lacking[@]} = 0 ] || install_debian "${lacking[@]}"

# Libraries change their defaults, so exported code is also run on today's. Delete the folder to renew them.
have micromamba || have conda || fail 'The reference check needs micromamba or conda on the PATH.'
from_conda current Rscript python pandas scipy scikit-learn r-base
export CURRENT_RELEASES=$CACHE/current/bin
