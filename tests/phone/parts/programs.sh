# Sourced by with-phones. The test phone's own small programs, built again whenever their sources change.
PROGRAMS=$CACHE/programs/$(cat "$HERE"/parts/{programs.sh,props.c,scheduler.c,launcher.cc,shared_methods.cc,bionic.c} | sha256sum | cut -c-12)

# build_program NAME COMPILER ARGS...: whole or not at all, since several labs can start at once.
build_program() {
  local program=$PROGRAMS/$1 draft
  shift
  [[ -f $program ]] && return
  mkdir -p -m 755 "$PROGRAMS" "${program%/*}"
  draft=$(mktemp -p "$PROGRAMS")
  "$@" -o "$draft"
  chmod 755 "$draft" "$PROGRAMS"
  mv "$draft" "$program"
}

build_programs() {
  local libs=usr/lib/x86_64-linux-gnu/android art=$CACHE/art/x
  build_program props.so gcc -shared -fPIC "$HERE/parts/props.c" -L"$USERLAND/$libs" -l:libbase.so.0
  build_program scheduler gcc -O2 "$HERE/parts/scheduler.c"
  [[ -n ${PHONE_JVM:-} ]] && return
  build_program launcher g++ -I"$art/usr/include/android/nativehelper" "$HERE/parts/launcher.cc" -L"$art/$libs" \
    -Wl,--no-as-needed -lsigchain -lart -Wl,-rpath-link,"$art/$libs" -Wl,--allow-shlib-undefined
  build_program libart-compiler.so g++ -shared -fPIC -O1 "$HERE/parts/shared_methods.cc"
  build_bionic "$art/$libs"
}

# What a library from the NDK is linked against. Only libc.so has symbols, and liblog.so leads to ART's own.
build_bionic() {
  local name shared=(gcc -shared -fPIC -Wl,--version-script="$HERE/parts/bionic.map")
  build_program bionic/libc.so "${shared[@]}" -Wl,-soname,libc.so "$HERE/parts/bionic.c"
  for name in libm libdl liblog; do
    build_program bionic/$name.so "${shared[@]}" -xc /dev/null -L"$1" -Wl,--no-as-needed -l:liblog.so.0
  done
}
