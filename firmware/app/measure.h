/* Programs that count what a function costs. measure.c takes the place of main.c. */
#ifndef OSS_MEASURE_H
#define OSS_MEASURE_H

#include <stdint.h>

/* The program defines this. */
void oss_measure_all(void);

/* Calls `function` once and reports its cost, less an empty function's, for `units` of work. */
void oss_measure(const char *name, void (*function)(void), uint32_t units);

#endif
