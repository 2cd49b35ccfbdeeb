/* The application as a host library, with function calls for a UART. */
#include "board.h"

#include "server.h"

void oss_board_describe(oss_identity *identity) {
    (void)identity;
}

oss_counts oss_board_counts(void) {
    return (oss_counts){0};
}

uint32_t oss_board_stack_bytes(void) {
    return 0;
}

size_t oss_native_bytes(void) {
    return sizeof(oss_server);
}

void oss_native_boot(oss_server *server, const oss_image *image) {
    *server = (oss_server){0};
    oss_receiver_init(&server->receiver);
    oss_server_init(server, image);
}

/* Takes each burst of `input` whole, then answers what waits. `output` needs room for OSS_WINDOW
 * replies a burst. Returns the bytes written there. */
size_t oss_native_run(oss_server *server, const uint8_t *input, const uint32_t *burst_bytes,
                      size_t bursts, uint8_t *output) {
    size_t written = 0;
    for (size_t i = 0; i < bursts; input += burst_bytes[i++]) {
        oss_receiver_put(&server->receiver, input, burst_bytes[i]);
        while (oss_receiver_peek(&server->receiver)) {
            const oss_reply *reply = oss_server_answer(server);
            if (reply) {
                __builtin_memcpy(output + written, reply, oss_frame_bytes(&reply->header));
                written += oss_frame_bytes(&reply->header);
            }
        }
    }
    return written;
}
