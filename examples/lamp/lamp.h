/* A lamp that is dimmed by voice. */
#ifndef LAMP_H
#define LAMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* False if the model in flash is damaged. */
bool lamp_start(void);

/* Takes whatever the microphone's DMA has filled: 16 kHz samples, in blocks of any length. */
void lamp_hear(const int16_t *pcm, size_t samples);

/* The board supplies this. */
void lamp_show(const char *keyword, int percent);

#endif
