/* One ephemeral exchange, as in TLS 1.3: the client offers a share, the server answers, the client finishes. */
#include "message.h"
#include "proof.h"
#include "stopwatch.h"
#include "work.h"

enum { MAX_GROUPS = 2 };

/* What one group contributes to one slot's exchange. A hybrid sends and keeps its groups' parts end to end. */
typedef struct {
  cb_buffer client_share, server_share, client_secret, server_secret;
} exchange;

static const cb_job *job;
static const cb_group *groups[MAX_GROUPS];
static size_t group_count;
static exchange exchanges[CB_MAX_POOL][MAX_GROUPS];

static void offer(unsigned slot) {
  for (size_t g = 0; g < group_count; g++) CB_CHECK(groups[g]->generate(slot, &exchanges[slot][g].client_share));
}

static void answer(unsigned slot) {
  for (size_t g = 0; g < group_count; g++) {
    const cb_group *group = groups[g];
    exchange *each = &exchanges[slot][g];
    if (group->encapsulate) {
      CB_CHECK(group->encapsulate(cb_contents(each->client_share), &each->server_share, &each->server_secret));
    } else {
      CB_CHECK(group->generate(CB_SERVER_KEY, &each->server_share));
      CB_CHECK(group->derive(CB_SERVER_KEY, cb_contents(each->client_share), &each->server_secret));
    }
  }
}

static void finish(unsigned slot) {
  for (size_t g = 0; g < group_count; g++) {
    exchange *each = &exchanges[slot][g];
    CB_CHECK(groups[g]->derive(slot, cb_contents(each->server_share), &each->client_secret));
  }
}

static void take_step(void (*step)(unsigned), unsigned slot, bool timed) {
  if (!timed) cb_pause();
  step(slot);
  if (!timed) cb_resume();
}

static uint32_t shake_hands(unsigned slot) {
  bool client_timed = job->operation != CB_HANDSHAKE_SERVER, server_timed = job->operation != CB_HANDSHAKE_CLIENT;
  exchange *own = exchanges[slot];
  for (size_t g = 0; g < group_count; g++) {
    memset(own[g].client_secret.data, 0, sizeof(uint32_t));
    memset(own[g].server_secret.data, 0, sizeof(uint32_t));
  }
  take_step(offer, slot, client_timed);
  take_step(answer, slot, server_timed);
  take_step(finish, slot, client_timed);
  for (size_t g = 0; g < group_count; g++) {
    if (cb_word(own[g].client_secret.data) != cb_word(own[g].server_secret.data)) {
      cb_fail("the client and the server did not agree");
    }
  }
  return cb_word(own[0].client_secret.data);
}

static uint32_t run(uint64_t first, uint64_t count) {
  uint32_t checksum = 0;
  for (uint64_t number = first; number < first + count; number++)
    checksum += shake_hands((unsigned)(number % job->pool));
  return checksum;
}

static void wipe(unsigned slot) {
  for (exchange *each = exchanges[slot]; each < exchanges[slot] + group_count; each++) {
    each->client_share.length = each->server_share.length = 0;
    each->client_secret.length = each->server_secret.length = 0;
  }
}

static void prove(unsigned slot) {
  static const char *const PARTS[] = {"client_share", "server_share", "client_secret", "server_secret", "private"};
  enum { PART_COUNT = sizeof PARTS / sizeof *PARTS };
  static cb_digest digests[PART_COUNT];
  uint8_t bytes[CB_SPARE_BYTES];
  for (size_t p = 0; p < PART_COUNT; p++) cb_digest_reset(&digests[p]);
  for (size_t g = 0; g < group_count; g++) {
    const exchange *each = &exchanges[slot][g];
    cb_buffer key = {.data = bytes, .capacity = sizeof bytes};
    CB_CHECK(groups[g]->export_private(slot, &key));
    cb_buffer parts[] = {each->client_share, each->server_share, each->client_secret, each->server_secret, key};
    for (size_t p = 0; p < PART_COUNT; p++) cb_digest_add(&digests[p], parts[p].data, parts[p].length);
  }
  for (size_t p = 0; p < PART_COUNT; p++) cb_prove_digest(slot, PARTS[p], &digests[p]);
}

/* Opening the group's key generation sets the library up, and names its path. */
static void add_group(const char *algorithm, cb_ops *ops) {
  static cb_job keygens[MAX_GROUPS];
  cb_job *keygen = &keygens[group_count];
  *keygen = *job;
  keygen->algorithm = algorithm;
  keygen->operation = CB_KEYGEN;
  *ops = (cb_ops){0};
  cb_adapter_open(keygen, ops);
  if (!ops->open_group || !(groups[group_count] = ops->open_group(keygen))) {
    cb_unsupported("%s has no handshake with %s", cb_adapter_library, algorithm);
  }
  for (unsigned slot = 0; slot < job->pool; slot++) {
    exchanges[slot][group_count] = (exchange){cb_new_buffer(0), cb_new_buffer(0), cb_new_buffer(0), cb_new_buffer(0)};
  }
  group_count++;
}

cb_work cb_handshake_work(const cb_request *request, cb_ops *ops) {
  job = &request->job;
  if (cb_is(job->algorithm, "X25519MLKEM768")) {
    add_group("ML-KEM-768", ops);
    add_group("X25519", ops);
  } else {
    add_group(job->algorithm, ops);
  }
  return (cb_work){run, wipe, prove, NULL};
}
