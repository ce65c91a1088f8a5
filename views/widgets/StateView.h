#pragma once

#include "model/base/Failure.h"
#include "views/widgets/Button.h"

#include <QStackedWidget>

class QBoxLayout;

namespace signalbox {

class Label;
class StatusMark;

/// A few words for the kind of failure: "GitHub cannot be reached".
QString failureTitle(const Failure& failure);

/// Shows its content or, in its place, what happened and what to do next. It starts on the content.
class StateView : public QStackedWidget {
    Q_OBJECT

public:
    explicit StateView(QWidget* content, QWidget* parent = nullptr);

    void showContent();
    void showLoading(const QString& title, const QString& text = {}, const std::vector<NextStep>& steps = {});
    /// The first step is the primary button.
    void showEmpty(const QString& title, const QString& text, const std::vector<NextStep>& steps = {});
    /// Context::stepsAfter gives the usual steps.
    void showFailure(const Failure& failure, const std::vector<NextStep>& steps = {});

    bool showsContent() const { return currentIndex() == 0; }

private:
    void showMessage(Status mark, const QString& title, const QString& text, const std::vector<NextStep>& steps);

    StatusMark* m_mark;
    Label* m_title;
    Label* m_text;
    QBoxLayout* m_buttons;
    std::vector<NextStep> m_steps;
};

} // namespace signalbox
