/* glibc's names for functions that musl has under the plain name, with the same types on a 64-bit CPU.
 * Rust's library for the workstation's usual target calls them. */
#ifdef __x86_64__
#define JUMP "jmp "
#else
#define JUMP "b "
#endif

#define ALIAS(name) \
  __asm__(".pushsection .text." #name "64, \"ax\"\n.balign 4\n.weak " #name "64\n" #name "64: " JUMP #name "\n.popsection");

#ifdef __LP64__
ALIAS(open) ALIAS(openat) ALIAS(stat) ALIAS(lstat) ALIAS(fstat) ALIAS(fstatat) ALIAS(lseek) ALIAS(mmap)
ALIAS(pread) ALIAS(pwrite) ALIAS(ftruncate) ALIAS(readdir)
#endif
