/* The lamp on a PC, with standard input for its microphone:
 *     arecord -q -t raw -f S16_LE -r 16000 | build/lamp */
#include <stdio.h>

#include "lamp.h"

void lamp_show(const char *keyword, int percent) {
    printf("%s: %d%%\n", keyword, percent);
    fflush(stdout);
}

int main(void) {
    if (!lamp_start())
        return 1;
    int16_t block[250];
    for (size_t samples; (samples = fread(block, sizeof *block, 250, stdin));)
        lamp_hear(block, samples);
    return 0;
}
