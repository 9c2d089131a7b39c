// The tuned kernels flip a key whenever they look at it, so they need no launch of flip_keys.
// The host defines IS_SIGNED and IS_FLOAT as 0 or 1. Each macro takes a uint or a vector of them.
#define SIGN 0x80000000u

#if IS_FLOAT
#define FLIP(key) ((key) ^ (-((key) >> 31) | SIGN))
#define UNFLIP(key) ((key) ^ ((((key) >> 31) - 1) | SIGN))
#elif IS_SIGNED
#define FLIP(key) ((key) ^ SIGN)
#define UNFLIP(key) ((key) ^ SIGN)
#else
#define FLIP(key) (key)
#define UNFLIP(key) (key)
#endif
