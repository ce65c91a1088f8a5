#pragma once

#include "model/base/Task.h"
#include "views/graph/GraphView.h"

namespace signalbox {

class Label;
class Minimap;
class Shown;

/// The Graph tab: keeps the view's scene in step with what is shown, and owns its commands and controls.
class GraphTab : public QWidget {
    Q_OBJECT

public:
    GraphTab(const Context& context, Shown& shown);

    GraphView& view() const { return *m_view; }

    /// A function that saves what is shown now, as `exportGraph` does and on any thread. There must be a plan.
    std::function<void(const QString& path)> exporter() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addCommands();
    void addControls();
    void askWhereToExport();
    void rebuild();
    void adopt(GraphScenePtr scene);
    void refreshMarks();
    void refreshControls();
    void toggleFold(CardId card);
    void foldAll(bool open);
    bool isCurrent() const;
    JobMarks marks() const;
    QString workflowPath() const;

    const Context m_context;
    Shown& m_shown;
    GraphView* m_view;
    Minimap* m_minimap;
    Button* m_zoom = nullptr;
    Button* m_foldAll = nullptr;
    Label* m_legend = nullptr;
    /// By workflow.
    QHash<QString, Folding> m_foldings;
    /// The workflow that the view's camera was set for; empty to set it anew.
    QString m_framed;
    /// The card that was opened or closed, and where it was, so that it stays under the pointer.
    std::optional<std::pair<NodeId, QPointF>> m_anchor;
    Task m_layout;
    Task m_export;
};

} // namespace signalbox
