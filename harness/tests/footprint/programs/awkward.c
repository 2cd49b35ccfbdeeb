/* A large frame, an aligned one, a switch, calls by pointer and an interrupt at the deepest point.
 */
#define OWN_FRAME __attribute__((noinline))
#define FILL(array)                                                                                \
    for (unsigned i = 0; i < sizeof array; i++)                                                    \
    array[i] = 1

volatile int choice = 3;
int zeroed[100];

void interrupt(void) {
    volatile char scratch[200];
    FILL(scratch);
}

static OWN_FRAME void leaf(void) {
    volatile char aligned[64] __attribute__((aligned(64)));
    FILL(aligned);
    __asm__ volatile("svc 0" ::: "memory");
}

static void (*volatile inner)(void);

static OWN_FRAME void relay(void) {
    volatile char large[2500];
    FILL(large);
    inner();
    zeroed[choice]++;
}

static OWN_FRAME void shallow(void) {
    zeroed[1]++;
}

static void (*const outer[])(void) = {shallow, relay};

void work(void) {
    inner = leaf;
    choice = 3;
    switch (choice) {
    case 0:
        shallow();
        break;
    case 1:
        zeroed[7] = 2;
        break;
    case 2:
        zeroed[9] += 5;
        break;
    case 3:
        outer[choice & 1]();
        break;
    case 4:
        zeroed[2] ^= 9;
        break;
    case 5:
        zeroed[3] -= 4;
        break;
    }
    zeroed[0]++;
}
