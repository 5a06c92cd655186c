/* What the timing loop needs of a library. docs/contributing/protocol.md says what each operation must time.
 *
 * A process measures one cell from one thread, so an adapter keeps its contexts in static variables.
 * The loop owns the buffers, the pool, the files, the clock and the proofs. */
#ifndef CB_ADAPTER_H
#define CB_ADAPTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CB_MAX_POOL = 4, CB_TAG_BYTES = 16, CB_WHOLE_MESSAGE_BYTES = 16 << 20 };
/* scrypt's N is the job's `memory` over CB_SCRYPT_BLOCK_BYTES, and its p is `lanes`. */
enum { CB_SCRYPT_R = 8, CB_SCRYPT_BLOCK_BYTES = 128 * CB_SCRYPT_R };

/* `data` is NULL for a field that the job left out. */
typedef struct {
  const uint8_t *data;
  size_t length;
} cb_bytes;

/* The loop allocates `capacity` bytes, at least 8 KiB more than any cipher's input. The adapter sets `length`. */
typedef struct {
  uint8_t *data;
  size_t length, capacity;
} cb_buffer;

typedef enum {
  CB_ENCRYPT, /* These two also serve as directions, and index an adapter's pair of contexts. */
  CB_DECRYPT,
  CB_KEY_SETUP,
  CB_FILE_ROUNDTRIP,
  CB_HASH,
  CB_KEYGEN,
  CB_AGREE,
  CB_SIGN,
  CB_VERIFY,
  CB_ENCAPSULATE,
  CB_DECAPSULATE,
  CB_HANDSHAKE, /* An adapter never sees these three: the loop opens `keygen`, then `open_group`. */
  CB_HANDSHAKE_CLIENT,
  CB_HANDSHAKE_SERVER,
} cb_operation;

typedef enum { CB_NO_PADDING, CB_PKCS5, CB_ISO10126, CB_OAEP, CB_PKCS1, CB_PSS } cb_padding;

typedef struct {
  const char *algorithm, *mode; /* In the catalogue's spelling. `mode` is "" where it does not apply. */
  const char *family;           /* The algorithm's, in the catalogue, such as "hash" or "kdf" */
  cb_padding padding;           /* CB_PKCS5 for a PBE, unless it is over RC4 */
  const char *hash;             /* Of HMAC, HKDF, PBKDF2, a signature or OAEP. Otherwise NULL. */
  const char *curve;            /* Of ECDH or ECDSA, such as "P-256". Otherwise NULL. */
  cb_operation operation; /* `stream_encrypt` and `stream_decrypt` are CB_ENCRYPT and CB_DECRYPT with a `chunk`. */
  unsigned key_bits, iterations, lanes, pool;
  uint64_t size, memory, chunk; /* In bytes. 0 where the axis does not apply. */
  /* A list that the job gave with one entry has it in every slot. */
  cb_bytes key[CB_MAX_POOL], nonce[CB_MAX_POOL], peer[CB_MAX_POOL], peer_der[CB_MAX_POOL], given[CB_MAX_POOL];
  cb_bytes aad, forged, private_raw, public_raw, private_der, public_der, dh_p, dh_g, dh_q;
} cb_job;

/* One operation's input and output. */
typedef struct {
  cb_bytes in;     /* The message. For a cipher's `decrypt`: the ciphertext, then the tag. */
  cb_buffer out;   /* The protocol's `output`. For `encrypt`: the ciphertext, then the tag. */
  cb_bytes nonce;  /* The nonce, IV or salt */
  cb_bytes key;    /* For a KDF, the password or input key */
  cb_bytes given;  /* The RSA ciphertext, KEM ciphertext or signature */
  cb_buffer extra; /* The ciphertext of `encapsulate` */
  unsigned index;  /* Of the slot, for the adapter's parsed peers and generated keys */
} cb_slot;

/* A library's own format for streams: a random header, then chunks that are each authenticated. */
typedef struct {
  const char *header_part; /* The name under which the host knows the format */
  size_t header_bytes, overhead_bytes /* of each chunk */;
  bool (*begin)(cb_operation direction, uint8_t *header); /* Writes the header, or reads it. */
  bool (*pass)(cb_operation direction, cb_bytes chunk, bool last, cb_buffer *out);
} cb_stream_format;

/* A curve or a KEM in a handshake. Shares are encoded as in TLS 1.3, and parsing them is part of the work. */
enum { CB_SERVER_KEY = CB_MAX_POOL, CB_HANDSHAKE_KEYS };
typedef struct {
  bool (*generate)(unsigned index, cb_buffer *share); /* A slot's new key. For a curve, also CB_SERVER_KEY. */
  bool (*derive)(unsigned index, cb_bytes peer_share, cb_buffer *secret); /* Agrees, or decapsulates. */
  bool (*export_private)(unsigned index, cb_buffer *out);                 /* The raw key. It is not timed. */
  bool (*encapsulate)(cb_bytes share, cb_buffer *reply, cb_buffer *secret); /* NULL for a curve */
} cb_group;

/* Starts zeroed. Every function returns whether the library reported success. */
typedef struct {
  const char *path; /* The code that the library chose for this cell, in its own words where it has any */

  /* Ciphers and MACs (direction CB_ENCRYPT). Keys the context of that direction, and leaves the other alone.
   * This is what `key_setup` times. For RC4 and PBE the loop calls it before every message, with the password
   * and salt for PBE, so their `encrypt`, `decrypt` and `begin` use the context as they find it. */
  bool (*set_key)(cb_operation direction, cb_bytes key, cb_bytes nonce);

  /* Ciphers, which give both whatever the operation. One whole message: nonce, AAD, data, final block, tag. */
  bool (*encrypt)(cb_slot *slot);
  bool (*decrypt)(cb_slot *slot);
  bool aead;
  /* Nonzero: the library lacks the job's padding, so the loop adds and strips it for this block size, timed. */
  size_t pad_block_bytes;
  bool (*random)(uint8_t *out, size_t length); /* For ISO10126 with `pad_block_bytes`. NULL: the kernel's. */

  /* All else: the job's operation for a hash, MAC (also under `key_setup`), KDF, RSA, agreement,
   * signature or KEM. `verify` only returns whether the signature held. `keygen` keeps the new pair of
   * `slot->index`, and `export_key` later passes its parts to cb_prove. */
  bool (*run)(cb_slot *slot);
  bool (*export_key)(unsigned index);
  bool starts_threads; /* `run` does. The loop then lifts its pin, and counts the CPU time of all threads. */

  /* Ciphers, hashes and MACs, for streams and messages over 16 MiB. NULL if the library only takes whole messages.
   * `begin` sets the nonce and AAD. Every `update` but the last gets a multiple of 128 bytes, if no earlier one
   * held bytes back. `update` and `finish` write from `out->data` and set `out->length`. `finish` writes the last
   * block, tag or digest; decrypting an AEAD, it checks `tag`. Both directions may be under way at once. */
  bool streams_long_messages; /* `begin` is NULL only because this message is short. */
  bool (*begin)(cb_operation direction, cb_bytes nonce);
  bool (*update)(cb_operation direction, cb_bytes in, cb_buffer *out);
  bool (*finish)(cb_operation direction, cb_bytes tag, cb_buffer *out);
  const cb_stream_format *format; /* For a job with a `chunk`, in place of the three above */

  const cb_group *(*open_group)(const cb_job *job); /* NULL, or giving NULL, where there is no handshake */
} cb_ops;

/* Instructions. CB_AES includes VAES, CB_CLMUL is PCLMULQDQ, VPCLMULQDQ or PMULL, and CB_SHA is SHA-1, -2 and -3.
 * CB_SIMD is whatever else the library picks at run time; only a witness's `simd=off` asks to disable it. */
enum { CB_AES = 1, CB_CLMUL = 2, CB_SHA = 4, CB_SIMD = 8 };

/* ---- The adapter defines these five. The loop calls them in this order. ---- */

extern const char cb_adapter_library[]; /* As in a config. Also the provider's name. */
const char *cb_adapter_version(void);

/* The instructions that the library would use now, read from its own state. The loop calls this before and after
 * cb_adapter_disable, and sends `unsupported` unless exactly those that `accel` names went away. */
unsigned cb_adapter_features(const cb_job *job);
void cb_adapter_disable(const cb_job *job, unsigned features);

/* Parses keys, allocates, and fills `ops`; or calls cb_unsupported. `job` outlives every call. */
void cb_adapter_open(const cb_job *job, cb_ops *ops);

/* ---- The loop provides these. ---- */

/* Each sends its event and ends the process. */
__attribute__((noreturn, format(printf, 1, 2))) void cb_unsupported(const char *format, ...);
__attribute__((noreturn, format(printf, 1, 2))) void cb_fail(const char *format, ...);
#define CB_CHECK(succeeded) ((succeeded) ? (void)0 : cb_fail("%s failed", #succeeded))

/* Sends `unsupported`: "LIBRARY has no ALGORITHM-BITS/MODE", with any curve and hash. */
__attribute__((noreturn)) void cb_lacks(const cb_job *job);

void cb_prove(unsigned index, const char *part, const uint8_t *data, size_t length);

bool cb_is(const char *text, const char *other);
bool cb_starts(const char *text, const char *prefix);
bool cb_system_random(uint8_t *out, size_t length);
/* Zeroed, aligned to 64 bytes and never freed. Sends `unsupported` if there is no room. */
void *cb_allocate(size_t length);
/* Moves `out`'s bytes right and puts zeros before them, for a library that trims a shared secret. */
void cb_pad_left(cb_buffer *out, size_t length);

/* What a PBE name of the catalogue stands for. Block ciphers are in CBC. */
typedef enum {
  CB_PBKDF1,       /* PKCS #5 v1.5: the key is bytes 0 to 7 of the result, the IV bytes 8 to 15 */
  CB_PKCS12,       /* RFC 7292 B.2, over the password as a BMPString with its closing zeros */
  CB_BYTES_TO_KEY, /* OpenSSL's EVP_BytesToKey with one round, whatever `iterations` says */
} cb_pbe_kdf;

typedef struct {
  const char *name;
  cb_pbe_kdf kdf;
  const char *hash;   /* "MD5", "SHA-1" or "SHA-256" */
  const char *cipher; /* In the catalogue's spelling. RC2's effective key length is its key's length. */
  size_t key_bytes, iv_bytes;
} cb_pbe;

const cb_pbe *cb_find_pbe(const char *algorithm); /* NULL for any other algorithm */
/* An ASCII password as CB_PKCS12 takes it. Valid until the next call. */
cb_bytes cb_bmp_string(cb_bytes password);

#ifdef __cplusplus
}
#endif
#endif
