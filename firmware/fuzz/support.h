/* What the fuzz targets share. Every buffer is allocated at its exact size, so that
 * AddressSanitizer sees a step past it. */
#ifndef OSS_FUZZ_SUPPORT_H
#define OSS_FUZZ_SUPPORT_H

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "recogniser.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A small, valid model. */
const oss_model *fuzz_model(void);

/* A copy whose CRC is made to hold, as the fuzzer could never find it. The caller frees it. */
void *fuzz_sealed_copy(const uint8_t *data, size_t size);

/* Runs a few steps of loud noise and a flush through a recogniser, with a profile if it takes it.
 */
void fuzz_listen(const oss_model *model, const void *profile, size_t profile_bytes);

#endif
