#pragma once

#include "model/base/Task.h"
#include "model/edit/Effects.h"
#include "views/shell/Context.h"

#include <QWidget>

class QBoxLayout;

namespace signalbox {

class EditSession;
class StatTile;

/// What the unsaved edits do to the selected workflow's runs, and what they leave wrong.
class EffectsPanel : public QWidget {
    Q_OBJECT

public:
    EffectsPanel(const Context& context, const EditSession& session);

    void refresh();
    /// Whether the edits add the instance with this key.
    bool isAdded(const QString& key) const { return m_addedKeys.contains(key); }

Q_SIGNALS:
    void refreshed();

private:
    struct Found {
        EditEffects effects;
        std::vector<std::pair<QString, EditWarning>> warnings;
    };

    void present(const Found& found);

    const Context m_context;
    const EditSession& m_session;
    StatTile* m_jobs;
    StatTile* m_time;
    StatTile* m_names;
    QBoxLayout* m_warnings;
    QSet<QString> m_addedKeys;
    Task m_working;
};

} // namespace signalbox
