#include "github/Backends.h"

#include "model/base/Failure.h"
#include "model/base/Text.h"

#include <QCoreApplication>
#include <QLibrary>

namespace signalbox {

const Backends& backends()
{
    static const Backends* const loaded = [] {
        QLibrary plugin(QCoreApplication::applicationDirPath() + u"/../"_s + QStringLiteral(SIGNALBOX_PLUGIN));
        const auto entry = reinterpret_cast<const Backends* (*)()>(plugin.resolve("signalboxBackends"));
        if (!entry)
            throw Failure(Failure::Kind::BadInput, u"Signalbox is not installed whole. "_s + plugin.errorString());
        return entry();
    }();
    return *loaded;
}

} // namespace signalbox
