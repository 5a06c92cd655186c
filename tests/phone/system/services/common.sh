# Sourced by every tool of the framework. The phone's state is the files in /data/phone, and the sensors
# in /sys/class, which the framework reads through /hal even where the shell is denied them.
STATE=/data/phone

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

sdk() {
  local text=$(<$STATE/getprop)
  text=${text#*ro.build.version.sdk\]: \[}
  echo "${text%%\]*}"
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

# Bring the counters of batterystats up to now. They move only on battery. Times are in hundredths of a second.
count() {
  local stat line now_user=0 now_system=0 now
  for stat in /proc/[0-9]*/stat; do
    read -r line 2>/dev/null <$stat || continue
    set -- ${line##*\)}
    ((now_user += ${12} + ${14}, now_system += ${13} + ${15}))
  done
  read -r now _ </proc/uptime
  now=$((10#${now/./}))
  user=0 system=0 elapsed=0 last_user=$now_user last_system=$now_system last=$now
  [ -f $STATE/counters ] && read -r user system elapsed last_user last_system last <$STATE/counters
  read_battery
  ((ac || usb || wireless)) ||
    ((user += now_user - last_user, system += now_system - last_system, elapsed += now - last))
  [ -n "${resetting:-}" ] && user=0 system=0 elapsed=0
  echo $user $system $elapsed $now_user $now_system $now >$STATE/counters
}
