#include "measure.h"

#include "board.h"

static oss_receiver receiver;
static oss_reply replies[2]; /* one may still be on its way out */
static unsigned sent;

static void send(oss_frame_type type, size_t length) {
    oss_reply *reply = &replies[sent % 2];
    reply->header.type = type;
    reply->header.length = (uint16_t)length;
    oss_reply_seal(reply, (uint16_t)sent++);
    oss_board_send(reply);
}

static void nothing(void) {}

static __attribute__((noinline)) oss_counts cost(void (*volatile function)(void)) {
    oss_board_keep_alive();
    oss_counts before = oss_board_counts();
    function();
    oss_counts after = oss_board_counts();
    return (oss_counts){after.instructions - before.instructions, after.cycles - before.cycles,
                        after.wait_cycles - before.wait_cycles};
}

void oss_measure(const char *name, void (*function)(void), uint32_t units) {
    oss_counts empty = cost(nothing), full = cost(function);
    uint32_t figures[] = {full.instructions - empty.instructions, full.cycles - empty.cycles,
                          full.wait_cycles - empty.wait_cycles, units};
    uint8_t *payload = replies[sent % 2].bytes;
    size_t length = sizeof figures;
    __builtin_memcpy(payload, figures, length);
    while (*name && length < OSS_MAX_REPLY_BYTES)
        payload[length++] = (uint8_t)*name++;
    send(OSS_MEASURED, length);
}

int main(void) {
    oss_receiver_init(&receiver);
    oss_board_start(&receiver);
    for (;;) {
        oss_board_wait(); /* any request starts a run */
        oss_receiver_release(&receiver);
        oss_measure_all();
        send(OSS_DONE, 0);
    }
}
