# Sourced by with-phones. What the test phone needs for its power: a few framework classes, and Perfetto's schema.
POWER=$CACHE/programs/power-$(cat "$HERE"/parts/power.sh "$HERE"/parts/power/android/os/* | sha256sum | cut -c-12)

# build_power_jar NAME SED_SCRIPT: classes for the JVM in NAME.jar, and for ART in NAME-dex.jar.
build_power_jar() {
  local jar=$POWER/$1.jar draft
  [[ -z ${PHONE_JVM:-} ]] && jar=$POWER/$1-dex.jar
  [[ -f $jar ]] && return
  mkdir -p "$POWER"
  draft=$(mktemp -d -p "$POWER")
  cp -r "$HERE/parts/power/android" "$draft"
  sed -i "$2" "$draft"/android/os/*.java
  javac -J-XX:TieredStopAtLevel=1 -nowarn --release 8 "$draft"/android/os/*.java
  if [[ -z ${PHONE_JVM:-} ]]; then
    d8 --min-api 28 --output "$draft/built.jar" "$draft"/android/os/*.class 2>/dev/null
  else
    (cd "$draft" && zip -q built.jar android/os/*.class)
  fi
  chmod 755 "$draft/built.jar" "$POWER"
  mv "$draft/built.jar" "$jar"
  rm -r "$draft"
}

build_power_jar power ''
build_power_jar power-before-12 '/from Android 12/d'

# PHONE_PYTHON, or else the project's own environment, has the packages `perfetto` and `protobuf`.
power_binds=(--ro-bind "$POWER" /power-framework)
for python in ${PHONE_PYTHON:-} "$HERE/../../.venv/bin/python" "$(dirname "$(command -v cryptobench || echo .)")/python" python3; do
  packages=$("$python" -c 'import perfetto; print(*perfetto.__path__[:1])' 2>/dev/null) || continue
  power_binds+=(--ro-bind "${packages%/*}" /python-packages)
  break
done
