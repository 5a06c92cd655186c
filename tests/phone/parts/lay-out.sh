# Sourced by with-phones. lay_out NUMBER makes that phone's files, under $PHONES/NUMBER.

# The kind phone. A profile changes some of these, and finishes the phone's files.
release=11 sdk=30 manufacturer=Test big_core=stays shell_version=2 capacities=() denied=()
finish_profile() { :; }
if [[ -f $HERE/profiles/${PHONE_PROFILE:-} ]]; then
  source "$HERE/profiles/$PHONE_PROFILE"
elif [[ -n ${PHONE_PROFILE:-} ]]; then
  folders=$(python3 -B "$HERE/recording.py" "$PHONE_PROFILE")
  read -ra denied <<<"$folders"
  finish_profile() { python3 -B "$HERE/recording.py" "$PHONE_PROFILE" "$1"; }
fi

# The cores are the machine's own, so that pinning works. The last one that we may use is the big one.
BIG=$(grep Cpus_allowed_list /proc/self/status | grep -oE '[0-9]+$')

# fill FOLDER NAME=VALUE...: one small file for each pair.
fill() {
  local folder=$1 pair
  shift
  mkdir -p "$folder"
  for pair in "$@"; do echo "${pair#*=}" >"$folder/${pair%%=*}"; done
}

lay_out_system() {
  local bin=$1/bin applets
  cp -r "$HERE/system" "$1"
  cp "$USERLAND/bin/mksh" "$bin/sh"
  cp "$USERLAND/bin/toybox" "$bin/"
  applets=$("$bin/toybox")
  # One process for two hundred links.
  (cd "$bin" && perl -e 'symlink "toybox", $_ for @ARGV' $applets && ln -s dumpsys cmd)
  mv "$1/app_process.$([[ -n ${PHONE_JVM:-} ]] && echo jvm || echo art)" "$bin/app_process"
  cp "$USERLAND/usr/lib/android-sdk/platform-tools/adbd" "$bin/"
  # An adbd that does not offer the feature speaks version 1 of the shell's protocol (adb/transport.cpp).
  if ((shell_version == 1)); then sed -i s/shell_v2/shell_v1/g "$bin/adbd"; fi
  chmod -R a+rx "$1"
}

lay_out_sys() {
  local cpus=$1/devices/system/cpu cpu number is_big khz=(1800000 2400000) others=()
  fill "$1/class/thermal/thermal_zone0" type=cpu-0-0-usr temp=31500
  fill "$1/class/thermal/thermal_zone1" type=skin-therm temp=29000
  fill "$1/class/power_supply/battery" type=Battery status=Charging capacity=80 temp=270 \
    voltage_now=3850000 current_now=450000 charge_counter=3200000
  fill "$1/class/power_supply/usb" type=USB online=1
  mkdir -p "$1/bus/iio/devices" "$cpus"
  cp /sys/devices/system/cpu/{online,possible,present} "$cpus"
  for cpu in /sys/devices/system/cpu/cpu[0-9]*; do
    number=${cpu##*cpu} is_big=$((number == BIG))
    fill "$cpus/cpufreq/policy$number" {cpuinfo_max,scaling_max,scaling_cur}_freq=${khz[is_big]} \
      {cpuinfo,scaling}_min_freq=300000 scaling_governor=schedutil
    fill "$cpus/cpu$number" ${capacities:+cpu_capacity=${capacities[is_big]}}
    ln -s "../cpufreq/policy$number" "$cpus/cpu$number/cpufreq"
    ((is_big)) || others+=("$number")
  done
  # What `online` holds while the big core is unplugged.
  (IFS=,; echo "${others[*]}") >"$cpus/.without-big"
}

lay_out() {
  local root=$PHONES/$1
  umask 022
  mkdir -p "$root"/data/{local/tmp,misc/perfetto-traces,phone/{tmp,log}}
  lay_out_system "$root/system"
  lay_out_sys "$root/sys"
  fill "$root/etc" passwd=shell:x:2000:2000::/:/system/bin/sh group=shell:x:2000:
  # Debian's JDK keeps its configuration here.
  if [[ -n ${PHONE_JVM:-} ]]; then cp -r /etc/java-* "$root/etc/" 2>/dev/null || true; fi
  fill "$root/data/phone" screen=Awake fixed-performance=false radios=on thermal-status=0 battery-history=whole \
    setting.global.airplane_mode_on=0 setting.global.low_power=0 setting.global.stay_on_while_plugged_in=0 \
    "setting.secure.android_id=5eed00000000000$1"
  printf '[%s]: [%s]\n' ro.product.model "Test Phone $1" ro.product.manufacturer "$manufacturer" ro.serialno "TEST000$1" \
    ro.build.version.release "$release" ro.build.version.sdk "$sdk" security.perf_harden 1 \
    ro.build.fingerprint "test/phone/phone:$release/1/1:user/release-keys" \
    ro.build.type user ro.product.cpu.abi x86_64 ro.product.cpu.abilist x86_64 sys.boot_completed 1 \
    >"$root/data/phone/getprop"
  printf '%s\n' 'art 340090000' 'conscrypt 340090000' >"$root/data/phone/modules"
  finish_profile "$root"
  if [[ -n ${PHONE_DISK:-} ]]; then mount -t tmpfs -o "size=$PHONE_DISK,mode=771" disk "$root/data/local/tmp"; fi
  chown -R 2000:2000 "$root/data"
}
