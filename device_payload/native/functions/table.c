/* A user's functions, by name. The build defines CB_FUNCTIONS(F) as F(NUMBER, NAME) for each. */
#include "loop/function.h"

/* Weak, so that one that the library lacks fails only its own cells. */
#define DECLARE(number, name) extern cb_function function_##number __asm__(#name) __attribute__((weak));
#define LIST(number, name) {#name, function_##number},

CB_FUNCTIONS(DECLARE)

const cb_named_function cb_functions[] = {CB_FUNCTIONS(LIST){NULL, NULL}};
