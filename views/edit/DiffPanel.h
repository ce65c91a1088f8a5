#pragma once

#include "views/widgets/Card.h"

class QPlainTextEdit;

namespace signalbox {

class EditSession;
class StateView;

/// The unsaved edits as a diff.
class DiffPanel : public Surface {
    Q_OBJECT

public:
    explicit DiffPanel(const EditSession& session);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    const EditSession& m_session;
    Label* m_title;
    Label* m_counts;
    QPlainTextEdit* m_text;
    StateView* m_state;
};

} // namespace signalbox
