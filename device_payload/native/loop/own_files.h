/* The files that this process makes, and removes however it ends. Nothing here sends an event. */
#ifndef CB_OWN_FILES_H
#define CB_OWN_FILES_H

/* A path in `folder` for a file that cb_remove_files removes. NULL if no more can be noted. */
const char *cb_own_file(const char *folder, const char *name, unsigned number);
/* These two are safe in a signal handler. */
void cb_remove_files(void);
__attribute__((noreturn)) void cb_host_gone(void);

#endif
