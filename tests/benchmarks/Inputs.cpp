#include "tests/benchmarks/Inputs.h"

#include "tests/benchmarks/Measure.h"
#include "tests/support/Suite.h"

#include <QCryptographicHash>

namespace signalbox::benchmark {
namespace {

QString scrambledId(int job)
{
    return u'j'
        + QString::fromLatin1(
               QCryptographicHash::hash(QByteArray::number(job), QCryptographicHash::Md5).toHex().first(10));
}

QString writeCheckout(const QString& name, const QMap<QString, QString>& workflows)
{
    for (const auto& [file, text] : workflows.asKeyValueRange())
        test::writeFile(scratch(name + u"/.github/workflows/"_s + file), text.toUtf8());
    // The peers look for a checkout's root.
    Invocation{u"git"_s, {u"init"_s, u"-q"_s}, scratch(name)}.run();
    return scratch(name);
}

} // namespace

QString writeRepository(int workflows)
{
    const QString lane = uR"(  build-%1:
    if: github.repository_owner == 'acme' && !contains(github.event.head_commit.message, '[no %1]')
    uses: ./.github/workflows/_build.yml
    with:
      target: linux-%1
      runner: ${{ vars.POOL || 'ubuntu-latest' }}
  test-%1:
    name: Test %1 (${{ matrix.python }}, ${{ matrix.shard }})
    needs: build-%1
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ['3.11', '3.12', '3.13']
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - name: Install the wheel
        run: python -m pip install "dist/acme-${{ needs.build-%1.outputs.version }}.whl"
      - name: Run the tests
        env:
          SHARD: ${{ matrix.shard }}
        run: |
          set -euo pipefail
          # One shard of the suite, with a report for the summary.
          python -m pytest --shard "$SHARD" --junitxml report.xml tests/%1
)"_s;
    QMap<QString, QString> files{{u"_build.yml"_s, uR"(on:
  workflow_call:
    inputs:
      target: {type: string, required: true}
      runner: {type: string, required: true}
    outputs:
      version: {value: '${{ jobs.build.outputs.version }}'}
jobs:
  build:
    runs-on: ${{ inputs.runner }}
    outputs: {version: '${{ steps.make.outputs.version }}'}
    steps: [{id: make, run: 'make ${{ inputs.target }}'}]
)"_s}};
    for (int number = 1; number < workflows; ++number) {
        QString text = u"name: Workflow %1\non: [push, pull_request]\njobs:\n"_s.arg(number);
        for (int target = 0; target < 10; ++target)
            text += lane.arg(scrambledId(number * 10 + target));
        files.insert(u"w%1.yml"_s.arg(number), text);
    }
    return writeCheckout(u"repository-%1"_s.arg(workflows), files);
}

std::vector<int> laneNeeds(int job)
{
    return job == 0 ? std::vector<int>() : std::vector{job % 3 == 1 ? 0 : job - 1};
}

QString writeShape(const QString& name, int jobs, const NeedsOf& needsOf)
{
    QString text = u"on: push\njobs:\n"_s;
    for (int job = 0; job < jobs; ++job) {
        QStringList needs;
        std::ranges::transform(needsOf(job), std::back_inserter(needs), scrambledId);
        text += u"  %1:\n    needs: [%2]\n    runs-on: linux\n    steps: [{run: make}]\n"_s.arg(scrambledId(job),
                                                                                                needs.join(u", "_s));
    }
    return writeCheckout(name, {{u"ci.yml"_s, text}});
}

QString writeDot(const QString& name, int jobs, const NeedsOf& needsOf)
{
    QString text = u"digraph { rankdir=LR; node [shape=box]\n"_s;
    for (int job = 0; job < jobs; ++job) {
        for (const int need : needsOf(job))
            text += u"%1 -> %2\n"_s.arg(scrambledId(need), scrambledId(job));
    }
    test::writeFile(scratch(name + u".dot"_s), text.toUtf8() + '}');
    return scratch(name + u".dot"_s);
}

QString writeLog(qsizetype megabytes)
{
    const QByteArray stamp = "2027-01-02T12:00:00.1234567Z ";
    const QStringList lines{
        u"[%1/900000] Building CXX object src/CMakeFiles/core.dir/kernels/unit_%1.cpp.o"_s,
        u"/usr/bin/c++ -DNDEBUG -I/home/runner/work/acme/include -O2 -Wall -Werror -o unit_%1.o -c unit_%1.cpp"_s,
        u"tests/test_ops.py::test_reduce[case%1] \x1b[32mPASSED\x1b[0m [ 42%]"_s,
        u"src/kernels/unit_%1.cpp:41:9: warning: unused variable 'scratch' [-Wunused-variable]"_s,
        u"tests/test_errors.py::test_raises_value_error[case%1] \x1b[32mPASSED\x1b[0m [ 43%]"_s,
        u"Downloading https://files.example.org/packages/acme_dep-%1-py3-none-any.whl (1.2 MB)"_s,
        u"-- Installing: /home/runner/work/acme/dist/include/acme/kernels/unit_%1.h"_s,
    };
    QByteArray log = stamp + "##[group]Run make test\n" + stamp + "##[endgroup]\n";
    for (int number = 0; log.size() < megabytes * 1'000'000; ++number)
        log += stamp + lines[number % lines.size()].arg(number).toUtf8() + '\n';
    log += stamp + "FAILED tests/test_ops.py::test_needle - AssertionError: 3 != 4\n" + stamp
        + "##[error]Process completed with exit code 1.\n";
    QString path = scratch(u"%1.log"_s.arg(megabytes));
    test::writeFile(path, log);
    return path;
}

} // namespace signalbox::benchmark
