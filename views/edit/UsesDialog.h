#pragma once

#include "model/base/Task.h"
#include "model/edit/Uses.h"
#include "views/shell/Context.h"
#include "views/widgets/Dialog.h"

class QTreeWidget;
class QTreeWidgetItem;

namespace signalbox {

class EditSession;
class StateView;

/// Every use of a value in the repository, with ticks for those to drop.
class UsesDialog : public Dialog {
    Q_OBJECT

public:
    /// `axis` may be empty.
    UsesDialog(QWidget* parent, const Context& context, EditSession& session, const QString& value,
               const QString& axis);

private:
    void present(std::vector<ValueUse> uses);
    void tickRelated(QTreeWidgetItem* changed);
    std::vector<ValueUse> ticked() const;

    QString m_value;
    std::vector<ValueUse> m_uses;
    QTreeWidget* m_list;
    StateView* m_state;
    Button* m_drop = nullptr;
    Task m_finding;
};

} // namespace signalbox
