/* Any bytes as a model. One that opens must also run. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *blob = fuzz_sealed_copy(data, size);
    const oss_model *model;
    if (oss_model_open(&model, blob, size) == OSS_OK)
        fuzz_listen(model, NULL, 0);
    free(blob);
    return 0;
}
