#include "board.h"
#include "server.h"

static oss_server server;

int main(void) {
    oss_receiver_init(&server.receiver);
    oss_board_start(&server.receiver);
    oss_server_init(&server, &oss_this_image);
    for (;;) {
        oss_board_wait();
        const oss_reply *reply = oss_server_answer(&server);
        if (reply)
            oss_board_send(reply);
    }
}
