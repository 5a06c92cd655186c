/* A pipe's signal tells of a write, so the timed loop needs no system call to look for one. */
#include "printing.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "adapter.h"
#include "events.h"

enum { KEPT_BYTES = 300 };

/* qemu-x86_64 7.2 enters a handler with a misaligned stack. */
#ifdef __x86_64__
#define HANDLER __attribute__((force_align_arg_pointer))
#else
#define HANDLER
#endif

volatile sig_atomic_t cb_printed_length;
char cb_printed[KEPT_BYTES + 1];
static int ends[2];

HANDLER static void on_write(int number) {
  (void)number;
  int saved_errno = errno, length = cb_printed_length;
  char text[4096];
  for (ssize_t count; (count = read(ends[0], text, sizeof text)) > 0;) {
    for (ssize_t i = 0; i < count && length < KEPT_BYTES; i++) {
      cb_printed[length++] = (unsigned char)text[i] < ' ' ? ' ' : text[i];
    }
  }
  if (length > cb_printed_length) {
    /* The host gets them at once, since a crash or an exit may follow. */
    strcat(strcat(strcpy(text, "it printed: "), cb_printed + cb_printed_length), "\n");
    cb_send_ahead(text);
    cb_printed_length = length;
  }
  errno = saved_errno;
}

void cb_catch_printing(void) {
  cb_move_events();
  struct sigaction action = {.sa_handler = on_write, .sa_flags = SA_RESTART};
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, SIGIO);
  CB_CHECK(sigaction(SIGIO, &action, NULL) == 0 && sigprocmask(SIG_UNBLOCK, &only, NULL) == 0);
  CB_CHECK(pipe2(ends, O_NONBLOCK) == 0 && fcntl(ends[0], F_SETOWN, getpid()) == 0);
  CB_CHECK(fcntl(ends[0], F_SETFL, O_NONBLOCK | O_ASYNC) == 0);
  CB_CHECK(dup2(ends[1], STDOUT_FILENO) >= 0 && dup2(ends[1], STDERR_FILENO) >= 0);
  setvbuf(stdout, NULL, _IONBF, 0);
}
