#include "model/runners/Suspects.h"

#include "model/base/Text.h"
#include "model/runners/FleetWords.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace signalbox {

SuspectList::SuspectList(const Fleet& fleet)
{
    for (const MachineId id : fleet.suspects) {
        const MachineReport& machine = fleet.machines[id];
        const Suspicion& suspicion = *machine.suspicion;
        QJsonArray excused;
        QJsonArray cutOff;
        for (const ExecutionId job : machine.executions) {
            const Execution& execution = fleet.history.executions[job];
            if (fleet.weights[job].failed && fleet.weights[job].kind == Weight::Kind::BrokenCommit)
                excused << raw(execution.id);
            else if (fleet.weights[job].failed && execution.status() == Status::Cancelled)
                cutOff << raw(execution.id);
        }
        const QString reason = u"%1 failed %2 of %3; %4 expected"_s.arg(
            machine.name, formatCount(suspicion.failures),
            counted(suspicion.executions, suspicion.concernsAllJobs ? u"job"_s : u"such job"_s),
            predictionInWords(suspicion.expectedFailures));
        m_machines[machine.name] =
            QJsonObject{{u"reason"_s, reason},
                        {u"since"_s, qint64(suspicion.since.value_or(fleet.history.from).time_since_epoch().count())},
                        {u"onlyJobs"_s,
                         QJsonArray::fromStringList(suspicion.concernsAllJobs ? QStringList() : machine.failingHere)},
                        {u"excused"_s, excused},
                        {u"cutOff"_s, cutOff}};
    }
}

std::optional<QString> SuspectList::blames(const Job& job) const
{
    const QJsonObject suspect = m_machines[job.runnerName].toObject();
    const QJsonArray onlyJobs = suspect[u"onlyJobs"].toArray();
    const QJsonValue id = raw(job.originalId());
    const bool failed = job.status() == Status::Failed || suspect[u"cutOff"].toArray().contains(id);
    const bool isConcerned = job.startedAt >= Time(Duration(suspect[u"since"].toInteger()))
        && (onlyJobs.isEmpty() || onlyJobs.contains(job.name));
    if (suspect.isEmpty() || !failed || !isConcerned || suspect[u"excused"].toArray().contains(id))
        return std::nullopt;
    return suspect[u"reason"].toString();
}

QString SuspectList::toText() const
{
    return QString::fromUtf8(QJsonDocument(m_machines).toJson(QJsonDocument::Compact));
}

SuspectList SuspectList::fromText(const QString& text)
{
    SuspectList list;
    list.m_machines = QJsonDocument::fromJson(text.toUtf8()).object();
    return list;
}

} // namespace signalbox
