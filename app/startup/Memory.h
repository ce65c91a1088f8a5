#pragma once

#include <vector>

namespace signalbox {

/// Call first in `main`. Otherwise glibc grows each thread's heap by a page at a time, with a system call for each.
void growHeapInLargeSteps();

/// Spares a program that is about to end the time of freeing its values one by one.
template <typename Values>
void keepUntilExit(const Values& values)
{
    static auto* const kept = new std::vector<Values>;
    kept->push_back(values);
}

} // namespace signalbox
