#pragma once

#include "views/shell/Selection.h"
#include "views/theme/Theme.h"

#include <QVariant>

#include <memory>

class QSettings;

namespace signalbox {

/// The user's settings, and what the window remembers between starts.
class Preferences : public QObject {
    Q_OBJECT

public:
    /// A Temporary one neither reads nor writes the user's file.
    enum class Keeping { Stored, Temporary };

    explicit Preferences(Keeping keeping);
    ~Preferences() override;

    theme::Mode themeMode() const;
    void setThemeMode(theme::Mode mode);
    Duration pollInterval() const;
    void setPollInterval(Duration interval);

    /// Target::address of each, the latest first.
    QStringList recent() const;
    void addRecent(const QString& address);
    void removeRecent(const QString& address);

    /// Without its run: the next start shows the latest.
    std::optional<Place> lastPlace(const QString& address) const;
    void setLastPlace(const QString& address, const Place& place);

    /// The window's geometry or a splitter's state.
    QByteArray layout(const QString& name) const;
    void setLayout(const QString& name, const QByteArray& state);

Q_SIGNALS:
    void pollIntervalChanged();

private:
    QVariant value(const QString& key) const;
    void setValue(const QString& key, const QVariant& value);

    std::unique_ptr<QSettings> m_file;
    QVariantHash m_temporary;
};

} // namespace signalbox
