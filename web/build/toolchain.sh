# Finds or installs each tool that build.sh needs. Sourced from the project's root.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/leastwise

say() { printf '» %s\n' "$*" >&2; }
fail() {
  say "$@"
  exit 1
}
have() { command -v "$1" >/dev/null; }

# Installs Debian packages where that needs no password; otherwise prints the command.
install_debian() {
  local as_root=()
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || fail "Run this, then try again: sudo apt-get install $*"
    as_root=(sudo)
  fi
  say "Installing $* with apt-get"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Sets how each system gets a tool: packages for apt-get, and a command for the others.
recipe_for() {
  local llvm='brew install llvm && export PATH="$(brew --prefix llvm)/bin:$PATH"'
  local emsdk='git clone https://github.com/emscripten-core/emsdk && emsdk/emsdk install latest && emsdk/emsdk activate latest && source emsdk/emsdk_env.sh'
  apt=$1 brew="brew install $1" dnf="sudo dnf install $1" pacman="sudo pacman -S $1"
  case $1 in
    make) brew='xcode-select --install' ;;
    emscripten) dnf=$emsdk ;;
    clang) brew=$llvm ;;
    clang-format) dnf='sudo dnf install clang-tools-extra' pacman='sudo pacman -S clang' ;;
    clang-tidy) brew=$llvm dnf='sudo dnf install clang-tools-extra' pacman='sudo pacman -S clang' ;;
    sanitizers)
      apt="libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev"
      brew=$llvm dnf='sudo dnf install compiler-rt' pacman='sudo pacman -S compiler-rt'
      ;;
    cmocka)
      apt=libcmocka-dev dnf='sudo dnf install libcmocka-devel'
      brew='brew install cmocka && export CPATH="$(brew --prefix)/include" LIBRARY_PATH="$(brew --prefix)/lib"'
      ;;
    chromium) apt='chromium fonts-dejavu-core' brew='brew install --cask google-chrome' ;;
  esac
}

provide() {
  local apt brew dnf pacman manager
  recipe_for "$1"
  if [ "$(uname -s)" = Darwin ]; then fail "Run this, then try again: $brew"; fi
  if have apt-get; then
    install_debian $apt
    return
  fi
  for manager in dnf pacman; do
    if have $manager; then fail "Run this, then try again: ${!manager}"; fi
  done
  fail "Install $1, then try again. On Windows, build in WSL."
}

need() { have "$1" || provide "$1"; }

# need_packages [FOLDER]. Scripts stay off, since "prepare" would call build.sh again.
need_packages() {
  local folder=${1:-.}
  local installed=$folder/node_modules/.package-lock.json
  [ -f "$installed" ] && [ ! "$folder/package-lock.json" -nt "$installed" ] && return
  say "Installing the npm packages of $folder/package.json"
  (cd "$folder" && npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run >&2)
}

# conda-forge has Emscripten, and old Firefoxes, for Linux on x86-64 only.
can_use_conda() { [ "$(uname -sm)" = 'Linux x86_64' ] && { have micromamba || have conda; }; }

# from_conda NAME COMMAND PACKAGE...: makes the environment $CACHE/NAME, unless it has COMMAND.
from_conda() {
  [ -x "$CACHE/$1/bin/$2" ] && return
  say "Installing ${*:3} from conda-forge into $CACHE/$1"
  "$(command -v micromamba || command -v conda)" create -y -q -p "$CACHE/$1" \
    --override-channels -c conda-forge "${@:3}" >&2
}

# Sets EMCC. The conda environment has its own node, so it goes on the compiler's PATH only.
need_emscripten() {
  local version=3.1.58
  local prefix=$CACHE/emscripten-$version
  EMCC=emcc
  have emcc && return
  if [ -x "$prefix/bin/emcc" ] || can_use_conda; then
    from_conda "emscripten-$version" emcc "emscripten=$version"
    EMCC="env CONDA_PREFIX='$prefix' PATH='$prefix/bin':\"\$\$PATH\" emcc"
  else
    provide emscripten
  fi
}

links() { echo 'int main(void) { return 0; }' | clang -x c - -o /dev/null "$@" 2>/dev/null; }

need_sanitizers() {
  need clang
  links -fsanitize=address,undefined || provide sanitizers
}

need_cmocka() {
  need clang
  links -lcmocka || provide cmocka
}

find_chromium() {
  command -v chromium || command -v chromium-browser || command -v google-chrome ||
    command -v '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'
}

# Exports CHROMIUM, the browser's full path, unless it is set already.
need_chromium() {
  [ -n "${CHROMIUM:-}" ] && return
  find_chromium >/dev/null || provide chromium
  CHROMIUM=$(find_chromium)
  export CHROMIUM
}

# Debian's Firefox and WebKitGTK, and from conda-forge the oldest Firefox that the lab serves.
need_other_browsers() {
  have apt-get && can_use_conda ||
    fail 'These tests need Debian on x86-64, with micromamba or conda on the PATH.'
  local packages=(firefox-esr libdbus-glib-1-2 webkit2gtk-driver xvfb xauth fonts-dejavu-core)
  dpkg -s "${packages[@]}" >/dev/null 2>&1 || install_debian "${packages[@]}"
  from_conda firefox-115 geckodriver firefox=115.14.0esr geckodriver=0.36
  export GECKODRIVER=$CACHE/firefox-115/bin/geckodriver
  export OLDEST_FIREFOX=$CACHE/firefox-115/bin/FirefoxApp/firefox
  FIREFOX=$(command -v firefox-esr)
  export FIREFOX
}
