# Sourced by both kinds of app_process: app_process [vm-options] DIR [--nice-name=x] Main args...
# Leaves the VM's options in `options`, and `Main args...` in `program`.
. /system/services/common.sh
level=$(sdk)

# die REASON: ART tells only the log why it aborts (art/runtime/runtime.cc, Runtime::Abort).
die() {
  print -r -- "$1" >$STATE/log/$$
  kill -ABRT $$
}

# Android 5 and 6 compile a jar when they first open it, if they can write their cache (OatFileAssistant).
fill_dalvik_cache() {
  local cache=${ANDROID_DATA:-/data}/dalvik-cache IFS=: jar oat seconds
  [ -w "$cache" ] || return
  for jar in $CLASSPATH; do
    oat=${jar#/}
    oat=$cache/x86_64/${oat//\//@}@classes.dex
    [ -f "$oat" -a ! "$jar" -nt "$oat" ] && continue
    print -r -- "dex2oat $jar" >>$STATE/calls
    load seconds $STATE/dex2oat-seconds 2
    sleep "$seconds"
    mkdir -p "${oat%/*}"
    : >"$oat"
  done
}

# The release's own thresholds (art/runtime/jit/jit.cc). ART 10 aborts at 65535, so these are a little lower.
set -A options
((level == 33)) && options+=(-Xjitwarmupthreshold:65440 -Xjitthreshold:65472)
((level >= 34)) && options+=(-Xjitwarmupthreshold:16383 -Xjitthreshold:65472)

while [[ $1 = -* ]]; do
  [[ $1 = -Xjit@(threshold|warmupthreshold):* ]] && ((level < 24)) && die "Unrecognized option $1"
  options+=("$1")
  shift
done
shift
while [[ $1 = --* ]]; do shift; done
set -A program -- "$@"

# The options from system properties come after the caller's, and win (AndroidRuntime::startVm).
options+=(-Xmx512m -XX:HeapGrowthLimit=192m)
if ((level < 24)); then
  options+=(-Xusejit:false)
else
  options+=("-Xusejit:$(property dalvik.vm.usejit true)" -Xjitsaveprofilinginfo)
  threshold=$(property dalvik.vm.jitthreshold)
  [ -n "$threshold" ] && options+=("-Xjitthreshold:$threshold")
fi

# The faults of a release's ART, which an update of its module can take away. So they do not follow the API level.
load jit $STATE/jit ""
case $jit in
  android-11)
    # JitOptions::CreateFromRuntimeArguments rounds to kJitSamplesBatchSize, which is 512 on ARM, and keeps the
    # warm-up threshold a batch under the other. At 0 no method gets a profile, and the JIT refuses each.
    warm=5120 hot=10240
    for option in "${options[@]}"; do
      case $option in -Xjitwarmupthreshold:*) warm=${option#*:} ;; -Xjitthreshold:*) hot=${option#*:} ;; esac
    done
    ((warm = (warm + 511) / 512 * 512, hot = (hot + 511) / 512 * 512, hot > 64512 && (hot = 64512)))
    options+=(-Xjitwarmupthreshold:$((warm < hot - 512 ? warm : hot - 512)) -Xjitthreshold:$hot) ;;
  # kNterpHotnessMask in interpreter/mterp/nterp.h is 0xffff, whatever the options.
  android-12) options+=(-Xjitwarmupthreshold:65440 -Xjitthreshold:65472) ;;
  # See parts/shared_methods.cc: 256 x 65,535 counts, and 64 x 8,191.
  android-13) export PHONE_JIT_LAPS=256 ;;
  android-14) export PHONE_JIT_LAPS=8 ;;
  off) options+=(-Xusejit:false) ;;
esac
print -r -- "${options[*]}" >$STATE/vm-options

[ -f $STATE/runtime-fault ] && die "$(<$STATE/runtime-fault)"
((level < 24)) && fill_dalvik_cache

# The framework's classes: those of Keystore (parts/keystore), or the few that hold a wake lock and read the gauge
# (parts/power). Both tell Tink the API level.
export PHONE_SDK=$level
framework=
if [[ ${program[0]} != cryptobench.power.* && -d /keystore-framework ]]; then
  framework=/keystore-framework/keystore
elif [[ ${program[0]} = cryptobench.power.* || $CLASSPATH = *tink-dex.jar* ]]; then
  ((level >= 31)) && framework=/power-framework/power || framework=/power-framework/power-before-12
fi
