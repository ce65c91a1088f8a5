#include "views/edit/UsesDialog.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "views/edit/EditSession.h"
#include "views/widgets/StateView.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace signalbox {

UsesDialog::UsesDialog(QWidget* parent, const Context& context, EditSession& session, const QString& value,
                       const QString& axis)
    : Dialog(parent, u"%1 in all workflows"_s.arg(value),
             u"Ticked uses are dropped, as one step. Double-click a row, or press Enter, to go to its line."_s)
    , m_value(value)
    , m_list(new QTreeWidget)
    , m_state(new StateView(m_list))
{
    m_list->setAccessibleName(u"Uses"_s);
    m_list->setHeaderLabels({u"Place"_s, u"Kind"_s, u"Line"_s});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_state->setMinimumSize(860, 380);
    body()->addWidget(m_state, 1);
    addButton(u"Close"_s);
    m_drop = addButton(u"Drop"_s, Button::Kind::Secondary, [this, context, &session] {
        const auto files = attempt([this] { return applyRemovals(ticked()); });
        if (files)
            session.change(u"Drop "_s + m_value, *files);
        else
            context.desktop.say(files.failure().message);
    });
    m_drop->setEnabled(false);
    connect(m_list, &QTreeWidget::itemChanged, this, &UsesDialog::tickRelated);
    connect(m_list, &QTreeWidget::itemActivated, this, [this, context](QTreeWidgetItem* item) {
        const ValueUse& use = m_uses[m_list->indexOfTopLevelItem(item)];
        showFileLine(context.selection, use.file->key.path, use.line);
        close();
    });

    m_state->showLoading(u"Reading the workflows"_s);
    const auto find = [project = context.live.project(), value, axis](const TaskContext& task) {
        return findUses(project->files().current({task.stop}), value, axis, task.stop);
    };
    m_finding.start(find, [this, context](Result<std::vector<ValueUse>> uses) {
        if (!uses)
            return m_state->showFailure(uses.failure());
        for (const ValueUse& use : *uses)
            context.live.needPlan(use.file->key.path);
        present(std::move(*uses));
    });
}

void UsesDialog::present(std::vector<ValueUse> uses)
{
    m_uses = std::move(uses);
    if (m_uses.empty())
        return m_state->showEmpty(u"No workflow names "_s + m_value, {});
    std::ranges::stable_partition(m_uses, [](const ValueUse& use) { return use.removal.has_value(); });
    for (const ValueUse& use : m_uses) {
        const QString note = !use.removal ? u", by hand"_s : use.isSameThing ? QString() : u", something else?"_s;
        auto* item = new QTreeWidgetItem(
            {use.file->key.fileName() + u':' + QString::number(use.line), useKindName(use.kind) + note, use.text});
        item->setFont(2, theme::font(Font::Mono));
        if (use.removal)
            item->setCheckState(0, use.isSameThing ? Qt::Checked : Qt::Unchecked);
        m_list->addTopLevelItem(item);
    }
    m_list->header()->resizeSections(QHeaderView::ResizeToContents);
    m_state->showContent();
    m_list->setFocus();
    tickRelated(m_list->topLevelItem(0));
}

/// A value and the entries that mention it go together.
void UsesDialog::tickRelated(QTreeWidgetItem* changed)
{
    const ValueUse& use = m_uses[m_list->indexOfTopLevelItem(changed)];
    for (int row = 0; use.removal && row < m_list->topLevelItemCount(); ++row) {
        if (m_uses[row].file == use.file && m_uses[row].removal == use.removal)
            m_list->topLevelItem(row)->setCheckState(0, changed->checkState(0));
    }
    const qint64 count = std::ssize(ticked());
    m_drop->setLabel(u"Drop "_s + counted(count, u"use"_s));
    m_drop->setEnabled(count > 0);
}

std::vector<ValueUse> UsesDialog::ticked() const
{
    std::vector<ValueUse> uses;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        if (m_list->topLevelItem(row)->checkState(0) == Qt::Checked)
            uses.push_back(m_uses[row]);
    }
    return uses;
}

} // namespace signalbox
