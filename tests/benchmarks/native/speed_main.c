/* Starts OpenSSL's own `speed` without the rest of the `openssl` program, which needs libssl. */
#include <openssl/bio.h>
#include <stdlib.h>

int speed_main(int argc, char **argv);

BIO *bio_in, *bio_out, *bio_err;
char *default_config_file;

/* Only the public-key tests call this, and they are not run. */
int init_gen_str(void) { abort(); }

int main(int argc, char **argv) {
  bio_out = BIO_new_fp(stdout, BIO_NOCLOSE);
  bio_err = BIO_new_fp(stderr, BIO_NOCLOSE);
  return speed_main(argc, argv);
}
