// Hints to the compilers, for the code that runs for each row or step.
#ifndef LW_COMPILE_H
#define LW_COMPILE_H

#include "leastwise.h"

// A hot function has to stay apart: V8 optimises a function between calls only, and a huge one
// poorly.
#define LW_APART __attribute__((noinline))
#define LW_INLINE static inline __attribute__((always_inline))

#endif
