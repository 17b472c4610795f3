/* What Twofish's assembly shares. It needs BMI2, and its addresses depend on secrets. */
#include "impl/x86_64.inc"

/* Offsets in struct twofish_schedule, which is at %r12. */
#define TABLE0 0
#define TABLE1 1024
#define TABLE2 2048
#define TABLE3 3072
#define INPUT_KEYS 6144
#define OUTPUT_KEYS (INPUT_KEYS + 16)
#define ROUND_KEYS (INPUT_KEYS + 32)

/* For a block in one store, because a load that spans several has to wait until they retire. */
.macro gather vector, a, b, c, d
    vmovd \a, \vector
    vmovd \b, %xmm2
    vmovd \c, %xmm3
    vmovd \d, %xmm4
    vpunpckldq %xmm2, \vector, \vector
    vpunpckldq %xmm4, %xmm3, %xmm3
    vpunpcklqdq %xmm3, \vector, \vector
.endm
