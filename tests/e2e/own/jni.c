signed char Java_com_acme_Native_change(void *env, void *owner, signed char value) { return value ^ WORKS; }
