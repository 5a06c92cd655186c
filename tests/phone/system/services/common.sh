# Sourced by every tool of the framework. The phone's state is the files in /data/phone, and the sensors
# in /sys/class, which the framework reads through /hal even where the shell is denied them.
STATE=/data/phone

# What bionic's linker prints before main, where a vendor's library is newer than it (linker/linker.cpp).
[ -f $STATE/noisy ] && echo "WARNING: linker: libvendor.so: unused DT entry: type 0x6ffffffe arg 0x1a2c" >&2

# log CALL...: record a call. While `pause-after` names a text in the call, it hangs once it has acted.
log() {
  call=$*
  print -r -- "$call" >>$STATE/calls
  if [ -f $STATE/refuse ] && [[ $call = *"$(<$STATE/refuse)"* ]]; then
    echo "java.lang.SecurityException: Permission denial"
    exit 0
  fi
  trap pause_if_asked EXIT
}

pause_if_asked() {
  [ -f $STATE/pause-after ] && [[ $call = *"$(<$STATE/pause-after)"* ]] || return
  rm $STATE/pause-after
  : >$STATE/paused
  sleep 600
}

# load NAME FILE DEFAULT
load() { read -r "$1" 2>/dev/null <"$2" || eval "$1=\$3"; }

# property NAME [DEFAULT]
property() {
  local line
  while IFS= read -r line; do
    [[ $line = "[$1]: ["?*"]" ]] || continue
    line=${line#*: \[}
    print -r -- "${line%\]}"
    return
  done <$STATE/getprop
  print -r -- "$2"
}

sdk() { property ro.build.version.sdk; }

# needs_security_settings MESSAGE: MIUI takes some of the shell's permissions away until its switch is on.
needs_security_settings() {
  [ "$(property persist.security.adbinput)" = 0 ] || return 0
  print "\nException occurred while executing:\njava.lang.SecurityException: $1" >&2
  exit 255
}

# replay NAME: print a test's own text in place of the service's, if there is one.
replay() {
  [ -f "$STATE/dumpsys.$1" ] || return 0
  cat "$STATE/dumpsys.$1"
  exit 0
}

read_hardware() {
  ac=0 wireless=0
  load usb /hal/power_supply/usb/online 0
  load level /hal/power_supply/battery/capacity 80
  load tenths /hal/power_supply/battery/temp 270
  load microvolts /hal/power_supply/battery/voltage_now 3850000
  load counter /hal/power_supply/battery/charge_counter 3200000
  load charging /hal/power_supply/battery/status Charging
}

# What the framework believes: frozen while it is overridden.
read_battery() { if [ -f $STATE/battery-overridden ]; then . $STATE/battery-overridden; else read_hardware; fi; }

# The processes that hold a wake lock. One that has died holds none (PowerManagerService.WakeLock.binderDied).
wake_locks() {
  local file line
  for file in $STATE/wake-lock.+([0-9]); do
    read -r line 2>/dev/null </proc/${file##*.}/stat && [[ $line != *") Z "* ]] && cat "$file"
  done
  return 0
}

# Book what has happened since the last call, as BatteryExternalStatsWorker does only when it is asked. CPU time
# is read at most once a second, or in ten on Android 9 (KernelCpuUidTimeReader), and counts if the phone is
# on battery now (BatteryStatsImpl.updateCpuTimeLocked). Times are in hundredths of a second.
count() {
  local stat line now_user=0 now_system=0 now least=100 api=$(sdk)
  for stat in /proc/[0-9]*/stat; do
    read -r line 2>/dev/null <$stat || continue
    # These stand for the kernel and for Perfetto's daemons, which are not the shell's.
    [[ $line = *"(scheduler)"* || $line = *"(python3)"* ]] && continue
    set -- ${line##*\)}
    ((now_user += ${12} + ${14}, now_system += ${13} + ${15}))
  done
  read -r now _ </proc/uptime
  now=$((10#${now/./}))
  user=0 system=0 elapsed=0 last_user=0 last_system=0 last=$now read_at=0 locked=0 sampled=0 sampled_at=$now
  [ -f $STATE/counters ] && read -r user system elapsed last_user last_system last read_at locked sampled sampled_at <$STATE/counters
  # A reset zeroes first, and books afterwards (BatteryStatsService.dump).
  [ -n "${resetting:-}" ] && user=0 system=0 elapsed=0 locked=0 last=$now sampling=1
  ((api == 28)) && least=1000
  if ((now - read_at < least)); then now_user=$last_user now_system=$last_system; else read_at=$now; fi
  read_battery
  if ! ((ac || usb || wireless)); then
    ((user += now_user - last_user, system += now_system - last_system, elapsed += now - last))
    [ -n "$(wake_locks)" ] && ((locked += now - last))
  fi
  # On Android 15 the CPU's charge comes from CpuPowerStatsCollector, which is throttled to once a minute. Only
  # collectPowerStatsSamples gets past that: --usage and a reset call it, and from Android 16 syncStats does.
  if [[ $api != 35 && ! -f $STATE/samples-late || -n ${sampling:-} ]] || ((now - sampled_at >= 6000)); then
    sampled=$((user + system)) sampled_at=$now
  fi
  echo $user $system $elapsed $now_user $now_system $now $read_at $locked $sampled $sampled_at >$STATE/counters
}

reset_stats() {
  resetting=1
  count
  resetting=
  rm -f $STATE/earlier-charge
  echo erased >$STATE/battery-history
}

# BatteryStatsImpl.shouldResetOnUnplugLocked, after `read_battery`.
reset_if_full() { [ ! -f $STATE/no-auto-reset ] && [[ $charging = Full || $level -ge 90 ]] && reset_stats; return 0; }
