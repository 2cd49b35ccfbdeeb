/* Any bytes on the UART. Afterwards the firmware must still answer a greeting.
 *
 * The input is a list of records: a `record`, then its bytes. Most are framed here, as the fuzzer
 * could never find their checksums. */
#include "crc32.h"
#include "server.h"
#include "support.h"

enum { POOL_BYTES = 1024 };
enum { RAW = 0x80, UNANSWERED = 0x40, SEQUENCE_SLIP = 0x03 };

typedef struct {
    uint8_t how;
    uint8_t type;
    uint16_t length;
} record;

static unsigned answer(oss_server *server) {
    unsigned last_type = 0;
    while (oss_receiver_peek(&server->receiver)) {
        const oss_reply *reply = oss_server_answer(server);
        assert(!reply || reply->header.length <= OSS_MAX_REPLY_BYTES);
        last_type = reply ? reply->header.type : 0;
    }
    return last_type;
}

static void send(oss_server *server, record what, const uint8_t *payload) {
    uint16_t sequence = server->expected - (what.how & SEQUENCE_SLIP);
    uint16_t sum = (OSS_SYNC | what.type << 8) + sequence + what.length;
    oss_header header = {OSS_SYNC, what.type, sequence, what.length, (uint16_t)~sum};
    uint32_t crc = oss_crc32(oss_crc32(0, &header, sizeof header), payload, what.length);
    oss_receiver_put(&server->receiver, (const uint8_t *)&header, sizeof header);
    oss_receiver_put(&server->receiver, payload, what.length);
    oss_receiver_put(&server->receiver, (const uint8_t *)&crc, sizeof crc);
}

static void check_recovery(oss_server *server) {
    static const uint8_t filler[sizeof(oss_request) + sizeof(oss_header)] = {OSS_FILLER};
    oss_receiver_put(&server->receiver, filler, sizeof filler);
    answer(server);
    send(server, (record){.type = OSS_HELLO}, filler);
    assert(answer(server) == OSS_IDENTITY);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const oss_model *model = fuzz_model();
    const oss_image image = {
        .model = (const uint8_t *)model,
        .model_bytes = model->envelope.bytes,
        .memory = malloc(oss_memory_bytes(model)),
        .memory_bytes = oss_memory_bytes(model),
        .pool = calloc(POOL_BYTES, 1),
        .pool_bytes = POOL_BYTES,
    };
    oss_server *server = calloc(1, sizeof *server);
    oss_receiver_init(&server->receiver);
    oss_server_init(server, &image);
    for (record what; size >= sizeof what; data += what.length, size -= what.length) {
        memcpy(&what, data, sizeof what);
        data += sizeof what, size -= sizeof what;
        if (what.length > size)
            what.length = (uint16_t)size;
        if (what.how & RAW)
            oss_receiver_put(&server->receiver, data, what.length);
        else
            send(server, what, data);
        if (!(what.how & UNANSWERED))
            answer(server);
    }
    check_recovery(server);
    free(server);
    free(image.pool);
    free(image.memory);
    return 0;
}
