/* The application, but the first sample of an audio frame can order it to go wrong. */
#include "board.h"
#include "core.h"
#include "server.h"

enum { UNDEFINED = 1, WILD_STORE, WILD_CALL, RECURSE, SPIN, SPIN_MASKED, DAWDLE, WIND_COUNTER };

static oss_server server;
static volatile uint32_t sink;

static __attribute__((noinline)) void recurse(unsigned depth) {
    if (depth)
        recurse(depth - 1);
    sink = depth;
}

static __attribute__((noinline)) void spin(void) {
    __asm__ volatile("1: .rept 60\nmov r0, r0\n.endr\nb 1b"); /* line: spin */
}

static __attribute__((noinline)) void misbehave(int16_t order) {
    if (order == UNDEFINED)
        __asm__ volatile("udf #0"); /* line: undefined */
    if (order == WILD_STORE) {
        sink = 1; /* so that the next line is in the middle of a block */
        __asm__ volatile("str %0, [%0]" : : "l"(0x30000000)); /* line: store */
    }
    if (order == WILD_CALL)
        ((void (*)(void))0x30000001)(); /* line: call */
    if (order == RECURSE)
        recurse(10000);
    if (order == SPIN_MASKED)
        __asm__ volatile("cpsid i");
    if (order == SPIN || order == SPIN_MASKED)
        spin();
    if (order == DAWDLE)
        for (unsigned i = 0; i < 2000000; i++)
            sink++;
    if (order == WIND_COUNTER)
        OSS_REGISTER(0xE0001004) = -300000u;
    sink = 0;
}

int main(void) {
    oss_receiver_init(&server.receiver);
    oss_board_start(&server.receiver);
    oss_server_init(&server, &oss_this_image);
    for (;;) {
        oss_board_wait();
        const oss_request *request = oss_receiver_peek(&server.receiver);
        if (request->header.type == OSS_AUDIO)
            misbehave(request->samples[0]);
        const oss_reply *reply = oss_server_answer(&server);
        if (reply)
            oss_board_send(reply);
    }
}
