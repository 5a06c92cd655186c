# Sourced by with-phones. Android 14's own Keystore provider, over a stand-in for the service (parts/keystore).
keystore_sources=$(find "$HERE/parts/keystore" "$HERE/parts/power/android/os/Build.java" -name '*.java' | sort)
KEYSTORE=$CACHE/programs/keystore-$(cat "$HERE/parts/keystore.sh" $keystore_sources | sha256sum | cut -c-12)

# Classes for the JVM in keystore.jar, and for ART in keystore-dex.jar.
build_keystore() {
  local draft framework jdk
  framework=$(echo "$JARS"/android-all-14-*.jar)
  draft=$(mktemp -d -p "$CACHE/programs")
  unzip -qo "$framework" -d "$draft/classes" 'android/security/keystore2/*' 'android/security/keystore/*' \
    'android/security/keymaster/*' 'android/security/Key'{Store,Pair}'*' 'android/security/CheckedRemoteRequest*' \
    'android/system/keystore2/*' 'android/hardware/security/keymint/*' 'com/android/internal/util/ArrayUtils.class' \
    'android/os/'{IInterface,Parcelable,RemoteException,ServiceSpecificException}'*' 'android/util/AndroidException*' \
    'libcore/util/EmptyArray.class' -x 'android/security/keystore/recovery/*'
  javac -J-XX:TieredStopAtLevel=1 -Xlint:-removal -nowarn -proc:none --release 11 -cp "$framework" -d "$draft/classes" $keystore_sources 2>"$draft/log" ||
    { cat "$draft/log" >&2; return 1; }
  (cd "$draft/classes" && zip -qr ../keystore.jar .)
  # Android 13 took these types from OpenJDK, and ART 10 lacks them.
  jdk=$(dirname "$(dirname "$(realpath "$(command -v javac)")")")
  "$jdk/bin/jimage" extract --dir "$draft/jdk" \
    --include 'regex:/java.base/java/security/(spec/(NamedParameterSpec|EdECPoint)|interfaces/(EdEC|XEC)\w*)\.class' \
    "$jdk/lib/modules"
  d8 --min-api 28 --output "$draft/keystore-dex.jar" "$draft/keystore.jar" $(find "$draft/jdk" -name '*.class') 2>/dev/null
  rm -r "$draft"/{classes,jdk,log}
  chmod -R a+rx "$draft"
  mv -T "$draft" "$KEYSTORE" 2>/dev/null || rm -r "$draft"
}

keystore_binds=()
# Android 13 has the same service and provider package, keystore2. Android 6 has an older one, which is not imitated.
if ((sdk == 33 || sdk == 34)); then
  [[ -d $KEYSTORE ]] || build_keystore
  keystore_binds=(--ro-bind "$KEYSTORE" /keystore-framework)
fi
