// Runs a static arm64 executable as the kernel would on a CPU without the crypto extensions.
// Usage: hide_hwcap EXECUTABLE

#include <elf.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_SEGMENTS = 32, FAILED = 127 };

// Without HWCAP_CPUID a library may not read the ID registers either.
static const uint64_t HIDDEN =
    HWCAP_AES | HWCAP_PMULL | HWCAP_SHA1 | HWCAP_SHA2 | HWCAP_SHA3 | HWCAP_SHA512 | HWCAP_CPUID;

static void require(int holds, const char *what) {
  if (!holds) {
    perror(what);
    _exit(FAILED);
  }
}

static char *load(int file, const Elf64_Ehdr *header) {
  Elf64_Phdr segments[MOST_SEGMENTS];
  ssize_t table_bytes = header->e_phnum * sizeof *segments;
  require(header->e_type == ET_DYN && header->e_phnum <= MOST_SEGMENTS, "not a static PIE");
  require(pread(file, segments, table_bytes, header->e_phoff) == table_bytes, "program headers");
  size_t span = 0;
  for (int i = 0; i < header->e_phnum; i++) {
    size_t end = segments[i].p_vaddr + segments[i].p_memsz;
    span = segments[i].p_type == PT_LOAD && end > span ? end : span;
  }
  char *base = mmap(NULL, span, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(base != MAP_FAILED, "mmap");
  for (const Elf64_Phdr *segment = segments; segment < segments + header->e_phnum; segment++) {
    if (segment->p_type != PT_LOAD) continue;
    char *start = base + segment->p_vaddr;
    ssize_t length = segment->p_filesz;
    require(pread(file, start, length, segment->p_offset) == length, "segment");
    if (segment->p_flags & PF_X) {
      size_t before = (uintptr_t)start % getauxval(AT_PAGESZ);
      require(mprotect(start - before, before + length, PROT_READ | PROT_EXEC) == 0, "mprotect");
    }
  }
  return base;
}

int main(int argc, char **argv, char **envp) {
  require(argc == 2, "usage: hide_hwcap EXECUTABLE");
  Elf64_Ehdr header;
  int file = open(argv[1], O_RDONLY);
  require(file >= 0 && read(file, &header, sizeof header) == sizeof header, argv[1]);
  char *base = load(file, &header);
  close(file);

  while (*envp) envp++;
  for (Elf64_auxv_t *entry = (Elf64_auxv_t *)(envp + 1); entry->a_type != AT_NULL; entry++) {
    uint64_t *value = &entry->a_un.a_val;
    if (entry->a_type == AT_HWCAP) *value &= ~HIDDEN;
    if (entry->a_type == AT_PHDR) *value = (uintptr_t)base + header.e_phoff;
    if (entry->a_type == AT_PHNUM) *value = header.e_phnum;
    if (entry->a_type == AT_ENTRY) *value = (uintptr_t)base + header.e_entry;
  }

  // The kernel's stack is argc, argv, envp and the auxiliary vector. Moving argv[1] down keeps it aligned.
  uintptr_t *stack = (uintptr_t *)argv - 1;
  stack[0] = 1;
  for (uintptr_t *word = stack + 1, *end = (uintptr_t *)(envp + 1);; word++) {
    word[0] = word[1];
    if (word + 1 >= end && (word + 1 - end) % 2 == 0 && word[0] == AT_NULL) break;
  }
  __asm__ volatile("mov sp, %0\n br %1" : : "r"(stack), "r"(base + header.e_entry) : "memory");
  __builtin_unreachable();
}
