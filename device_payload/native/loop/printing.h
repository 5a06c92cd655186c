/* Takes what a user's code prints, which must not mingle with the events. */
#ifndef CB_PRINTING_H
#define CB_PRINTING_H

#include <signal.h>

/* From now on, standard output and standard error lead to cb_printed. */
void cb_catch_printing(void);

extern volatile sig_atomic_t cb_printed_length;
extern char cb_printed[]; /* The first words, on one line */

#endif
