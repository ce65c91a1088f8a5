#include "github/simulator/demo/Mishaps.h"

#include <algorithm>

namespace signalbox {

namespace {

struct Symptoms {
    /// Part of the command of the step that fails. If no step has it, the longest fails.
    const char* step;
    int percentOfUsualTime;
    /// What the step prints; null if the log is lost.
    const char* text;
};

Symptoms symptomsOf(Mishap mishap)
{
    switch (mishap) {
    case Mishap::NoGpu:
        return {nullptr, 18,
                "Traceback (most recent call last):\n"
                "  File \"/opt/venv/lib/site-packages/lumen/device.py\", line 41, in default_gpu\n"
                "    return _native.open_device(0)\n"
                "\x1b[31mRuntimeError: no CUDA-capable device is detected\x1b[0m\n"};
    case Mishap::LostRunner:
        return {nullptr, 120, nullptr};
    case Mishap::DiskFull:
        return {"pip install", 12,
                "\x1b[31mERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"
                "\x1b[0m\n"};
    case Mishap::IndexUnreachable:
        return {"checkout", 5,
                "##[error]fatal: unable to access 'https://git.example.com/demo/lumen/': Could not resolve host: "
                "git.example.com\n"};
    case Mishap::FlakyTest:
        return {"pytest", 100,
                "=================================== FAILURES ===================================\n"
                "_______________________ test_tiles_arrive_in_order _______________________\n"
                ">       assert [tile.index for tile in done] == [0, 1, 2, 3]\n"
                "\x1b[31mE       assert [0, 2, 1, 3] == [0, 1, 2, 3]\x1b[0m\n"
                "=========================== short test summary info ============================\n"
                "\x1b[31mFAILED\x1b[0m tests/test_scheduler.py::test_tiles_arrive_in_order - assert [0, 2, 1, 3] == "
                "[0, 1, 2, 3]\n"
                "\x1b[31m========================= 1 failed, 911 passed =========================\x1b[0m\n"};
    case Mishap::WrongPixels:
        return {"pytest", 95,
                "=================================== FAILURES ===================================\n"
                "_______________________ test_matches_reference _______________________\n"
                ">       assert_images_close(rendered, reference, tolerance=1e-3)\n"
                "\x1b[31mE       AssertionError: 18204 of 262144 pixels differ, by up to 0.41\x1b[0m\n"
                "=========================== short test summary info ============================\n"
                "\x1b[31mFAILED\x1b[0m tests/test_denoise.py::test_matches_reference - AssertionError: 18204 of "
                "262144 pixels differ, by up to 0.41\n"
                "\x1b[31m========================= 1 failed, 911 passed =========================\x1b[0m\n"};
    case Mishap::Style:
        return {"ruff", 100, "lumen/scene/loader.py:12:8: F401 [*] `itertools` imported but unused\nFound 1 error.\n"};
    case Mishap::CompileError:
        return {"build-wheel", 40,
                "\x1b[31mFAILED: \x1b[0msrc/CMakeFiles/lumen.dir/sampler.cpp.o\n"
                "src/sampler.cpp:88:21: \x1b[01;31merror: \x1b[0m'class lumen::Tile' has no member named 'stride'\n"
                "   88 |     offset += tile.stride * row;\n"
                "      |                    ^~~~~~\n"
                "ninja: build stopped: subcommand failed.\n"};
    case Mishap::CudaCompileError:
        return {"cmake", 60,
                "\x1b[31mFAILED: \x1b[0msrc/CMakeFiles/lumen.dir/cuda/reduce.cu.o\n"
                "src/cuda/reduce.cu(214): error: identifier \"__shfl_down\" is undefined\n"
                "1 error detected in the compilation of \"src/cuda/reduce.cu\".\n"
                "ninja: build stopped: subcommand failed.\n"};
    case Mishap::MsvcError:
        return {"build-wheel", 55,
                "D:\\a\\lumen\\src\\cuda\\graph.cpp(57): error C2065: 'ssize_t': undeclared identifier\n"
                "ninja: build stopped: subcommand failed.\n"};
    case Mishap::UndefinedSymbol:
        return {"ctest", 25,
                "\x1b[31mFAILED: \x1b[0mexamples/path_tracer\n"
                "/usr/bin/ld: liblumen.a(dispatch.cpp.o): in function `lumen::hip::launch(lumen::Kernel const&)':\n"
                "dispatch.cpp:(.text+0x1c4): undefined reference to `lumen::hip::stream_pool()'\n"
                "collect2: error: ld returned 1 exit status\n"
                "ninja: build stopped: subcommand failed.\n"};
    case Mishap::MetalCrash:
        return {"smoke", 30,
                "Fatal Python error: Segmentation fault\n"
                "Current thread 0x00000001f2a4c240 (most recent call first):\n"
                "  File \"lumen/metal/queue.py\", line 73 in commit\n"};
    case Mishap::RemovedPythonApi:
        return {"build-wheel", 45,
                "python/bindings.cpp:301:9: \x1b[01;31merror: \x1b[0m'_PyLong_AsInt' was not declared in this scope\n"
                "ninja: build stopped: subcommand failed.\n"};
    }
    Q_UNREACHABLE();
}

} // namespace

void inflict(SimJob& job, Mishap mishap)
{
    const Symptoms symptoms = symptomsOf(mishap);
    const QList<SimStep>& steps = job.steps;
    auto step = std::ranges::find_if(steps, [&](const SimStep& candidate) {
        return symptoms.step && candidate.command.contains(QLatin1StringView(symptoms.step));
    });
    if (step == steps.end())
        step = std::ranges::max_element(steps, {}, &SimStep::weight);
    job.conclusion = u"failure"_s;
    job.failingStep = static_cast<int>(step - steps.begin());
    job.takes = job.takes * symptoms.percentOfUsualTime / 100 + Duration(5);
    job.failure = symptoms.text;
    if (symptoms.text) {
        job.annotations = {{.message = u"Process completed with exit code 1."_s}};
    } else {
        job.log = QByteArray();
        job.annotations = {{.message = u"The self-hosted runner lost communication with the server."_s}};
    }
}

} // namespace signalbox
