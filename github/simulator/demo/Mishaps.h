#pragma once

#include "github/simulator/SimRun.h"

namespace signalbox {

/// The ways in which the demo's jobs fail.
enum class Mishap {
    NoGpu,
    LostRunner,
    DiskFull,
    IndexUnreachable,
    FlakyTest,
    WrongPixels,
    Style,
    CompileError,
    CudaCompileError,
    MsvcError,
    UndefinedSymbol,
    MetalCrash,
    RemovedPythonApi,
};

/// Makes the job fail in that way, at the step and after the time that suit it.
void inflict(SimJob& job, Mishap mishap);

} // namespace signalbox
