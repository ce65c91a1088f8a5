#include "app/startup/Memory.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace signalbox {

void growHeapInLargeSteps()
{
#ifdef __GLIBC__
    constexpr int step = 16 << 20;
    mallopt(M_TOP_PAD, step);
#endif
}

} // namespace signalbox
