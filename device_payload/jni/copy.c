// The C side of jni_copy. It uses no libc and no jni.h, so it builds without an NDK or a JDK.
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

typedef void *jobject;
typedef const struct functions *JNIEnv;

// The start of JNI's function table, whose order its specification fixes.
struct functions {
  void *unused[167];
  jobject (*NewStringUTF)(JNIEnv *env, const char *bytes);
  int32_t (*GetStringUTFLength)(JNIEnv *env, jobject string);
  const char *(*GetStringUTFChars)(JNIEnv *env, jobject string, uint8_t *is_copy);
  void (*ReleaseStringUTFChars)(JNIEnv *env, jobject string, const char *bytes);
};

// The longest message that is held whole, and its terminator. Pages that are not used cost nothing.
static char buffer[(16 << 20) + 1];

EXPORT jobject Java_cryptobench_jni_JniCopy_copy(JNIEnv *env, jobject owner, jobject string) {
  (void)owner;
  size_t length = (size_t)(*env)->GetStringUTFLength(env, string);
  if (length >= sizeof buffer) return NULL;
  const char *bytes = (*env)->GetStringUTFChars(env, string, NULL);
  if (!bytes) return NULL;  // An OutOfMemoryError is pending.
  for (size_t i = 0; i < length; i++) buffer[i] = bytes[i];
  buffer[length] = '\0';
  (*env)->ReleaseStringUTFChars(env, string, bytes);
  return (*env)->NewStringUTF(env, buffer);
}
