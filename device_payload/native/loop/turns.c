#include "turns.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/in.h>
#include <sched.h>
#include <string.h>
#include <sys/socket.h>

#include "fields.h"
#include "watchdog.h"

static int turn_socket;
static const char *token;
static uint16_t *next_ports;

static struct sockaddr_in on_loopback(uint16_t port) {
  return (struct sockaddr_in){
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

unsigned cb_open_turns(void) {
  struct sockaddr_in address = on_loopback(0);
  socklen_t length = sizeof address;
  turn_socket = socket(AF_INET, SOCK_DGRAM, 0);
  if (turn_socket < 0 || bind(turn_socket, (struct sockaddr *)&address, length) ||
      getsockname(turn_socket, (struct sockaddr *)&address, &length)) {
    return 0;
  }
  return ntohs(address.sin_port);
}

cb_turn_plan cb_read_turn_plan(void) {
  size_t passes = cb_field_count("next");
  token = cb_field_text("token", NULL);
  if (passes < 2 || !token) cb_fail("the plan of turns lacks next or token");
  next_ports = cb_allocate(passes * sizeof *next_ports);
  for (size_t i = 0; i < passes; i++) next_ports[i] = (uint16_t)cb_field_number_at("next", i);
  return (cb_turn_plan){
      .count = passes - 1,
      .turn_ns = cb_field_number("turn_ns", 0),
      .starts = cb_field_number("starts", 0) != 0,
      .lead_in = cb_field_number("lead_in", 0) != 0,
  };
}

void cb_await_turn(void) {
  char received[64];
  ssize_t length;
  cb_rest(true);
  do {
    length = recv(turn_socket, received, sizeof received, 0);
    if (length < 0 && errno != EINTR) cb_fail("cannot wait for a turn: %s", strerror(errno));
  } while (length != (ssize_t)strlen(token) || memcmp(received, token, strlen(token)));
  cb_rest(false);
  sched_yield(); /* The process before this one is on the same core, and still has to fall asleep. */
}

void cb_pass_turn(uint64_t number) {
  if (!next_ports[number]) return;
  struct sockaddr_in next = on_loopback(next_ports[number]);
  if (sendto(turn_socket, token, strlen(token), 0, (struct sockaddr *)&next, sizeof next) < 0) {
    cb_fail("cannot pass the turn: %s", strerror(errno));
  }
}
