#include "own_files.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "adapter.h"

enum { MAX_FILES = 2 * CB_MAX_POOL + 1 };

static char *files[MAX_FILES];
static volatile sig_atomic_t file_count;

const char *cb_own_file(const char *folder, const char *name, unsigned number) {
  if (file_count == MAX_FILES) return NULL;
  if (asprintf(&files[file_count], "%s/%d-%s-%u", folder, (int)getpid(), name, number) < 0) return NULL;
  file_count = file_count + 1;
  return files[file_count - 1];
}

void cb_remove_files(void) {
  for (int i = 0; i < file_count; i++) unlink(files[i]);
}

void cb_host_gone(void) {
  cb_remove_files();
  _exit(EXIT_FAILURE);
}
