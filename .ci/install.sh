# Functions that install missing programs, for the other scripts to source.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/objectid-ci

# from_go PACKAGE VERSION builds a program unless it is there, and prints its path.
from_go() {
  local folder=$tools/${1##*/}-$2
  [ -x "$folder/${1##*/}" ] || GOBIN=$folder go install "$1@$2" || exit
  echo "$folder/${1##*/}"
}

# from_debian PROGRAM PACKAGE installs Debian's PACKAGE unless PROGRAM is on PATH.
from_debian() {
  command -v "$1" >/dev/null && return
  if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "$1 is not on PATH: install Debian's package $2" >&2
    exit 1
  fi
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$2" >&2
}

# from_conda PROGRAM PACKAGE PREFIX installs conda-forge's PACKAGE in PREFIX
# unless PREFIX/bin has PROGRAM.
from_conda() {
  local conda
  [ -x "$3/bin/$1" ] && return
  if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "$1 from conda-forge's package $2 is needed: install micromamba, and this script will fetch it" >&2
    exit 1
  fi
  echo "installing $2 in $3" >&2
  "$conda" create --quiet --yes --prefix "$3" --override-channels --channel conda-forge "$2" >&2
}

# debian_kernel FILE unpacks Debian's Linux kernel to FILE unless it is there. It does not
# install the package, which would change how this machine boots.
debian_kernel() (
  [ -f "$1" ] && return
  mkdir -p "$(dirname "$1")"
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  cd "$folder"
  apt-get update -qq >&2
  package=$(apt-cache depends linux-image-amd64 | sed -n 's/^ *Depends: \(linux-image-.*\)/\1/p')
  apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$package" >&2
  dpkg-deb --fsys-tarfile ./*.deb | tar -x --wildcards './boot/vmlinuz-*'
  mv boot/vmlinuz-* "$1"
)
