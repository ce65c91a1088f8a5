#pragma once

#include "model/base/Text.h"

#include <QTest>

#include <functional>
#include <map>
#include <memory>

namespace signalbox::test {

using SuiteFactory = std::function<std::unique_ptr<QObject>()>;

/// The test classes of this program, by name.
std::map<QString, SuiteFactory>& suites();

/// Keeps this process and its children from the user's files, tokens, keychain and display, and from GitHub.
void isolate(const QString& home);

/// A path in the project's source tree.
QString sourcePath(const QString& relative);

/// A path in the optional folder of real data beside the checkout, or empty if there is none: skip the test then.
QString realData(const QString& relative);

/// Writes a file, and the folders above it.
void writeFile(const QString& path, const QByteArray& content);

} // namespace signalbox::test

/// Makes a test class known to the program's `main`.
#define SIGNALBOX_TEST(Class)                                                                                          \
    const bool registered##Class =                                                                                     \
        signalbox::test::suites().emplace(QStringLiteral(#Class), [] { return std::make_unique<Class>(); }).second;
