#pragma once

#include "model/base/Task.h"
#include "views/inspector/Facts.h"
#include "views/widgets/Card.h"

class QScrollArea;

namespace signalbox {

class ResultStrip;

/// The pane beside the tabs: all that is known of the selected job or, without one, of the run or file.
class Inspector : public Surface {
    Q_OBJECT

public:
    Inspector(const Context& context, const Shown& shown);

    /// Puts a widget below the job's times. It shows and hides itself.
    void addNotice(QWidget* notice);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    QString overviewTitle() const;
    void loadAnnotations(const BoundRow* row);

    const Context m_context;
    const Shown& m_shown;
    StatusMark* m_mark;
    Label* m_title;
    QWidget* m_close;
    FactList* m_summary;
    QBoxLayout* m_notices;
    Label* m_resultsHeading;
    ResultStrip* m_results;
    FactList* m_details;
    QScrollArea* m_area;

    std::optional<JobId> m_annotatedJob;
    FactGroup m_annotations;
    bool m_annotationsFailed = false;
    Task m_annotating;
};

} // namespace signalbox
