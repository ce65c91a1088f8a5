#pragma once

#include "app/startup/Arguments.h"

namespace signalbox {

/// How both programs are told where their data comes from.
struct OpenOptions {
    bool demo = false;
    bool offline = false;
    QString remoteRoot;

    void declare(Arguments& arguments)
    {
        arguments.flag("--demo", demo, "Use the built-in demo repository");
        arguments.flag("--offline", offline, "Use only what is stored; open no connection");
        arguments.text("--remote-root", remoteRoot, "Read other repositories' called workflows from DIR/OWNER/REPO");
    }
};

} // namespace signalbox
