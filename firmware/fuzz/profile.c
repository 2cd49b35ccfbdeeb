/* Any bytes as a speaker profile. One that is taken must also run. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *blob = fuzz_sealed_copy(data, size);
    fuzz_listen(fuzz_model(), blob, size);
    free(blob);
    return 0;
}
