#include "github/simulator/demo/StepOutput.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace signalbox {

namespace {

struct Printing {
    const SimRun& run;
    const SimRow& row;
    /// The step gets to its end.
    bool completes = true;

    QByteArray version() const
    {
        return run.branch.startsWith(u'v') ? run.branch.mid(1).remove(u'-').toUtf8() : QByteArray("2.5.0.dev0");
    }

    QByteArray partOfName(const QString& pattern, const QByteArray& otherwise) const
    {
        const QRegularExpressionMatch match = QRegularExpression(pattern).match(row.job.name);
        return match.hasMatch() ? match.captured().toUtf8() : otherwise;
    }
};

/// One of many believable source names: "denoise/kernel".
QByteArray sourceName(int number)
{
    static constexpr std::array folders{"core", "scene", "sampling", "denoise", "texture", "geometry", "io"};
    static constexpr std::array files{"buffer", "kernel", "tile",   "filter", "graph",
                                      "cache",  "bounds", "loader", "pool"};
    return QByteArray(folders.at(number / files.size() % folders.size())) + '/' + files.at(number % files.size());
}

QByteArray green(const QByteArray& text)
{
    return "\x1b[32m" + text + "\x1b[0m";
}

QByteArray printCheckout(const Printing& printing)
{
    if (!printing.completes)
        return "Syncing repository: demo/lumen\n";
    const QByteArray sha = printing.run.sha.toLatin1();
    return "Syncing repository: demo/lumen\n##[group]Fetching the repository\n"
           "[command]/usr/bin/git fetch --no-tags --depth=1 origin "
        + sha + "\n##[endgroup]\n##[group]Checking out the ref\n[command]/usr/bin/git checkout --force " + sha
        + "\nHEAD is now at " + sha.left(7) + "\n##[endgroup]\n";
}

QByteArray printDownload(const Printing& printing)
{
    return "Found 1 artifact(s)\nStarting download of artifact " + QByteArray::number(raw(printing.row.id) % 99'991)
        + "\nArtifact download completed successfully.\n";
}

QByteArray printKeeping(const Printing& printing)
{
    QByteArray text;
    for (const SimArtifact& artifact : printing.row.job.artifacts) {
        text += "Artifact " + artifact.name.toUtf8() + " has been uploaded. Final size is "
            + QByteArray::number(artifact.bytes) + " bytes\n";
    }
    return text;
}

QByteArray printInstall(const Printing& printing)
{
    QByteArray text;
    for (const char* package : {"numpy-2.3.1", "pillow-11.2.0", "ninja-1.13.0", "pytest-8.4.1", "packaging-25.0"})
        text += "Collecting " + QByteArray(package).split('-').first() + "\n  Using cached " + package + ".whl\n";
    return printing.completes ? text + "Successfully installed lumen-" + printing.version() + '\n' : text;
}

QByteArray printVerboseInstall(const Printing& printing)
{
    constexpr int files = 24'000;
    QByteArray text;
    for (int number = 0; number < files; ++number)
        text += "  copying lumen/kernels/" + sourceName(number) + '_' + QByteArray::number(number / 63) + ".bin\n";
    return text + printInstall(printing);
}

QByteArray printCompiling(const Printing& printing)
{
    constexpr int objects = 1260;
    QByteArray text = "##[group]Configure\n-- The CXX compiler identification is GNU 13.3.0\n"
                      "-- Found Threads: TRUE\n-- Configuring done\n-- Generating done\n##[endgroup]\n";
    for (int number = 1; number <= (printing.completes ? objects : objects / 2); ++number) {
        text += '[' + QByteArray::number(number) + "/1260] Building CXX object src/" + sourceName(number) + '_'
            + QByteArray::number(number / 63) + ".cpp.o\n";
        if (number % 400 == 0) {
            text += "src/" + sourceName(number)
                + ".h:52:14: \x1b[01;35mwarning: \x1b[0munused parameter 'hint' [-Wunused-parameter]\n";
        }
    }
    return printing.completes ? text + green("Built lumen " + printing.version()) + '\n' : text;
}

bool stopsAtOnce(const Printing& printing)
{
    return !printing.completes && !printing.row.job.failure.contains("FAILURES");
}

QByteArray printPytest(const Printing& printing)
{
    constexpr int files = 57;
    QByteArray text = "\x1b[1m============================= test session starts ==============================\x1b[0m\n"
                      "collected 912 items\n\n";
    for (int number = 1; number <= files && !stopsAtOnce(printing); ++number) {
        text += ("tests/" + sourceName(number).replace('/', "/test_") + ".py ").leftJustified(40)
            + green(QByteArray(16, '.')) + " [" + QByteArray::number(number * 100 / files).rightJustified(3) + "%]\n";
    }
    return printing.completes ? text + green("========================= 912 passed =========================") + '\n'
                              : text;
}

QByteArray printSmoke(const Printing& printing)
{
    const QByteArray device = printing.partOfName(u"cu\\d+"_s, "cpu");
    QByteArray text = "lumen " + printing.version() + '+' + device + ", Python "
        + printing.partOfName(u"3\\.\\d+"_s, "3.12") + ".7\n" + green("check import ........ passed") + '\n'
        + green("check cpu kernels ... passed") + '\n';
    if (printing.completes && device != "cpu")
        text += green("check gpu kernels ... passed") + '\n';
    return printing.completes ? text + green("check sample scene .. passed") + '\n' : text;
}

QByteArray printExamples(const Printing& printing)
{
    const QByteArray text = "[1/3] Building CXX object examples/path_tracer.cpp.o\n"
                            "[2/3] Building CXX object examples/denoise.cpp.o\n[3/3] Linking CXX executables\n";
    return printing.completes
        ? text + "1/2 Test #1: path_tracer ....   Passed\n2/2 Test #2: denoise ........   Passed\n"
            + green("100% tests passed") + ", 0 tests failed out of 2\n"
        : text;
}

QByteArray printPublishing(const Printing& printing)
{
    return "Uploading lumen-" + printing.version() + '\n' + green("100% ========================================")
        + '\n';
}

struct StepKind {
    const char* commandPart;
    int weight;
    QByteArray (*print)(const Printing&);
};

const StepKind* kindOf(const SimStep& step)
{
    static constexpr std::array kinds{
        StepKind{"checkout", 2, printCheckout},       StepKind{"download-artifact", 4, printDownload},
        StepKind{"upload-artifact", 3, printKeeping}, StepKind{"install --verbose", 30, printVerboseInstall},
        StepKind{"pip install", 8, printInstall},     StepKind{"build-wheel", 120, printCompiling},
        StepKind{"cmake", 120, printCompiling},       StepKind{"docker build", 120, printCompiling},
        StepKind{"pytest", 80, printPytest},          StepKind{"lumen.smoke", 40, printSmoke},
        StepKind{"ctest", 80, printExamples},         StepKind{"twine", 6, printPublishing},
        StepKind{"s3 cp", 6, printPublishing},        StepKind{"docker push", 6, printPublishing},
    };
    const auto* kind = std::ranges::find_if(kinds, [&](const StepKind& candidate) {
        return step.command.contains(QLatin1StringView(candidate.commandPart));
    });
    return kind == kinds.end() ? nullptr : kind;
}

} // namespace

QByteArray demoStepOutput(const SimRun& run, const SimRow& row, const SimStep& step)
{
    const qsizetype last = row.job.failingStep.value_or(row.job.steps.size() - 1);
    const bool completes = row.conclusion == u"success" || &step != &row.job.steps.at(last);
    const StepKind* kind = kindOf(step);
    return kind ? kind->print({run, row, completes}) : QByteArray();
}

int demoStepWeight(const SimStep& step)
{
    const StepKind* kind = kindOf(step);
    return kind ? kind->weight : 3;
}

} // namespace signalbox
