#include "server.h"

#include "board.h"

static void shape(oss_reply *reply, oss_frame_type type, size_t length) {
    reply->header.type = type;
    reply->header.length = (uint16_t)length;
}

/* DONE for OSS_OK, and otherwise REFUSED with the reason. */
static void conclude(oss_reply *reply, unsigned status) {
    reply->bytes[0] = (uint8_t)status;
    shape(reply, status ? OSS_REFUSED : OSS_DONE, status ? 1 : 0);
}

static oss_heard heard(bool detected, const oss_detection *detection) {
    if (!detected)
        return (oss_heard){.verdict = OSS_NOTHING};
    return (oss_heard){detection->start_step, detection->end_step, detection->keyword,
                       detection->margin_q8, detection->accepted ? OSS_DETECTED : OSS_NEAR_MISS};
}

static size_t log_prob_bytes(const oss_server *server) {
    return server->model->outputs * sizeof(int16_t);
}

static size_t traced_step_bytes(const oss_server *server) {
    return sizeof(oss_step_reply) + log_prob_bytes(server) + server->model->layer_count + 1;
}

static void report_step(oss_server *server, const oss_step *step, oss_reply *reply) {
    oss_counts now = oss_board_counts(), mark = server->mark;
    server->mark = now;
    server->steps = step->index + 1;
    server->checksum = step->checksum;
    reply->step = (oss_step_reply){
        .step = step->index,
        .checksum = step->checksum,
        .cost = {now.instructions - mark.instructions, now.cycles - mark.cycles,
                 now.wait_cycles - mark.wait_cycles},
        .heard = heard(step->detected, &step->detection),
    };
    shape(reply, OSS_STEP, sizeof reply->step);
    if (server->tracing) {
        uint8_t *trace = reply->bytes + sizeof reply->step;
        __builtin_memcpy(trace, step->log_probs_q8, log_prob_bytes(server));
        __builtin_memcpy(trace + log_prob_bytes(server), step->layer_q,
                         server->model->layer_count + 1u);
        shape(reply, OSS_STEP, traced_step_bytes(server));
    }
}

static void report_end(oss_server *server, oss_reply *reply) {
    oss_detection detection;
    bool detected = oss_finish(server->recogniser, &detection);
    uint32_t bad_frames = server->bad_frames + server->receiver.overruns;
    uint32_t lost_bytes = server->receiver.lost_bytes;
    reply->end = (oss_end_reply){
        .steps = server->steps,
        .checksum = server->checksum,
        .heard = heard(detected, &detection),
        .stack_bytes = oss_board_stack_bytes(),
        .bad_frames = bad_frames - server->bad_frames_reported,
        .lost_bytes = lost_bytes - server->lost_bytes_reported,
    };
    server->bad_frames_reported = bad_frames;
    server->lost_bytes_reported = lost_bytes;
    server->phase = OSS_CONFIGURED;
    shape(reply, OSS_END, sizeof reply->end);
}

static void on_hello(oss_server *server, oss_reply *reply) {
    if (server->boot_status) {
        conclude(reply, server->boot_status);
        return;
    }
    server->phase = OSS_GREETED;
    reply->identity = (oss_identity){
        .version = OSS_PROTOCOL_VERSION,
        .build_id = server->image->build_id,
        .model_id = server->model->envelope.crc,
        .pool_bytes = (uint32_t)server->image->pool_bytes,
    };
    oss_board_describe(&reply->identity);
    shape(reply, OSS_IDENTITY, sizeof reply->identity);
}

static unsigned on_load(oss_server *server, const oss_request *request) {
    if (request->header.length < sizeof request->offset)
        return OSS_BAD_LENGTH;
    size_t bytes = request->header.length - sizeof request->offset;
    size_t room = server->image->pool_bytes;
    if (request->offset > room || bytes > room - request->offset)
        return OSS_ERR_MEMORY;
    server->phase = OSS_GREETED; /* what the recogniser points at is no longer valid */
    __builtin_memcpy(server->image->pool + request->offset, request->bytes + sizeof request->offset,
                     bytes);
    return OSS_OK;
}

static size_t whole_words(size_t bytes) {
    return (bytes + 3) & ~(size_t)3;
}

static unsigned on_configure(oss_server *server, const oss_request *request) {
    if (request->header.length != sizeof request->configuration)
        return OSS_BAD_LENGTH;
    const oss_configuration sizes = request->configuration;
    uint8_t *pool = server->image->pool;
    size_t room = server->image->pool_bytes;
    size_t table_at = whole_words(sizes.speaker_bytes);
    size_t decoder_at = table_at + whole_words(sizes.table_bytes);
    server->phase = OSS_GREETED;
    if (sizes.speaker_bytes > room || sizes.table_bytes > room || decoder_at > room)
        return OSS_ERR_MEMORY;
    oss_status status =
        oss_set_speaker(server->recogniser, sizes.speaker_bytes ? pool : NULL, sizes.speaker_bytes);
    if (!status)
        status = oss_set_keywords(server->recogniser, sizes.table_bytes ? pool + table_at : NULL,
                                  sizes.table_bytes, pool + decoder_at, room - decoder_at);
    if (!status)
        server->phase = OSS_CONFIGURED;
    return status;
}

static unsigned on_reset(oss_server *server, const oss_request *request) {
    if (request->header.length != 1)
        return OSS_BAD_LENGTH;
    if (server->phase < OSS_CONFIGURED)
        return OSS_OUT_OF_TURN;
    if (request->bytes[0] && traced_step_bytes(server) > OSS_MAX_REPLY_BYTES)
        return OSS_NO_TRACE;
    server->tracing = request->bytes[0];
    server->phase = OSS_STREAMING;
    server->steps = server->checksum = 0;
    server->mark = oss_board_counts();
    oss_reset_stream(server->recogniser);
    return OSS_OK;
}

_Static_assert(OSS_MAX_REQUEST_BYTES <= 2 * OSS_STEP_SAMPLES, "a request ends one step at most");

static void on_audio(oss_server *server, const oss_request *request, oss_reply *reply) {
    if (request->header.length % 2) {
        conclude(reply, OSS_BAD_LENGTH);
        return;
    }
    const int16_t *pcm = request->samples;
    size_t samples = request->header.length / 2;
    conclude(reply, OSS_OK);
    for (const oss_step *step; samples && (step = oss_feed(server->recogniser, &pcm, &samples));)
        report_step(server, step, reply);
}

static void on_flush(oss_server *server, oss_reply *reply) {
    const oss_step *step = oss_flush(server->recogniser);
    if (step)
        report_step(server, step, reply);
    else
        report_end(server, reply);
}

static void dispatch(oss_server *server, const oss_request *request, oss_reply *reply) {
    const uint8_t type = request->header.type;
    if (type == OSS_HELLO)
        on_hello(server, reply);
    else if (server->phase == OSS_BOOTED)
        shape(reply, OSS_RESTARTED, 0);
    else if (type == OSS_LOAD)
        conclude(reply, on_load(server, request));
    else if (type == OSS_CONFIGURE)
        conclude(reply, on_configure(server, request));
    else if (type == OSS_RESET)
        conclude(reply, on_reset(server, request));
    else if (type != OSS_AUDIO && type != OSS_FLUSH)
        conclude(reply, OSS_UNKNOWN_REQUEST);
    else if (server->phase != OSS_STREAMING)
        conclude(reply, OSS_OUT_OF_TURN);
    else if (type == OSS_AUDIO)
        on_audio(server, request, reply);
    else
        on_flush(server, reply);
}

/* A request is carried out once, in its turn. A repeat gets the reply that was kept. */
static const oss_reply *answer(oss_server *server, const oss_request *request) {
    if (!oss_request_is_intact(request))
        return NULL;
    const uint16_t sequence = request->header.sequence;
    oss_reply *reply = &server->replies[sequence % OSS_WINDOW];
    if (sequence == server->expected || request->header.type == OSS_HELLO ||
        server->phase == OSS_BOOTED) {
        server->expected = sequence + 1;
        dispatch(server, request, reply);
        oss_reply_seal(reply, sequence);
    }
    return reply->header.sync && reply->header.sequence == sequence ? reply : NULL;
}

void oss_server_init(oss_server *server, const oss_image *image) {
    server->image = image;
    server->boot_status = oss_model_open(&server->model, image->model, image->model_bytes);
    if (!server->boot_status)
        server->boot_status =
            oss_init(&server->recogniser, server->model, image->memory, image->memory_bytes);
}

const oss_reply *oss_server_answer(oss_server *server) {
    const oss_reply *reply = answer(server, oss_receiver_peek(&server->receiver));
    oss_receiver_release(&server->receiver);
    server->bad_frames += !reply;
    return reply;
}
