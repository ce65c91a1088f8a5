#include "model/runners/ExactTest.h"

#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace signalbox {
namespace {

double logChoose(int all, int chosen)
{
    const auto logFactorial = [](int number) { return boost::math::lgamma(number + 1.0); };
    return logFactorial(all) - logFactorial(chosen) - logFactorial(all - chosen);
}

/// The hypergeometric chances of 0, 1, 2... failures among the runs under test.
std::vector<double> chancesOfFailures(const Stratum& stratum)
{
    const int all = stratum.runs + stratum.otherRuns;
    const int failed = stratum.failures + stratum.otherFailures;
    const int least = std::max(0, failed - stratum.otherRuns);
    std::vector<double> chances(std::min(stratum.runs, failed) + 1);
    double logChance =
        logChoose(stratum.runs, least) + logChoose(stratum.otherRuns, failed - least) - logChoose(all, failed);
    for (int count = least; count < std::ssize(chances); ++count) {
        chances[count] = std::exp(logChance);
        logChance += std::log(double(stratum.runs - count) * (failed - count)
                              / ((count + 1.0) * (stratum.otherRuns - failed + count + 1)));
    }
    return chances;
}

} // namespace

double chanceOfSoManyFailures(std::span<const Stratum> strata)
{
    int observed = 0;
    double mean = 0;
    double variance = 0;
    for (const Stratum& stratum : strata) {
        const double all = stratum.runs + stratum.otherRuns;
        if (stratum.runs == 0 || stratum.otherRuns == 0)
            continue;
        const double rate = (stratum.failures + stratum.otherFailures) / all;
        observed += stratum.failures;
        mean += stratum.runs * rate;
        variance += stratum.runs * rate * (1 - rate) * stratum.otherRuns / (all - 1);
    }
    if (observed <= mean + 1.5 * std::sqrt(variance) + 1e-9)
        return 1;

    // The last place stands for "as many as observed, or more".
    std::vector<double> total(observed + 1);
    total[0] = 1;
    for (const Stratum& stratum : strata) {
        if (stratum.runs == 0 || stratum.otherRuns == 0 || stratum.failures + stratum.otherFailures == 0)
            continue;
        const std::vector<double> chances = chancesOfFailures(stratum);
        std::vector<double> next(observed + 1);
        for (int count = 0; count < std::ssize(chances); ++count) {
            for (int before = 0; chances[count] > 1e-30 && before <= observed; ++before)
                next[std::min(before + count, observed)] += total[before] * chances[count];
        }
        total = std::move(next);
    }
    return total.back();
}

} // namespace signalbox
