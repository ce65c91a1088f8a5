#include "github/plugin/Plugin.h"

extern "C" Q_DECL_EXPORT const signalbox::Backends* signalboxBackends()
{
    static const signalbox::Plugin plugin;
    return &plugin;
}
