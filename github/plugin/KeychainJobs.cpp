#include "github/plugin/Plugin.h"
#include "model/base/Failure.h"
#include "model/base/Text.h"

#include <QThread>

#include <qt6keychain/keychain.h>

#include <future>

namespace signalbox {
namespace {

/// QtKeychain needs an event loop, always on the same thread, and may block it while it looks for a back end.
QObject& keychainContext()
{
    static QObject* const context = [] {
        auto* const thread = new QThread;
        auto* const object = new QObject;
        object->moveToThread(thread);
        thread->start();
        return object;
    }();
    return *context;
}

struct JobOutcome {
    QKeychain::Error error = QKeychain::NoError;
    QString errorText;
    QByteArray secret;
};

template <typename Job>
QByteArray perform(const QString& host, const QByteArray& token, const std::stop_token& stop)
{
    const auto promise = std::make_shared<std::promise<JobOutcome>>();
    std::future<JobOutcome> future = promise->get_future();
    QMetaObject::invokeMethod(&keychainContext(), [promise, host, token] {
        auto* const job = new Job(u"signalbox"_s);
        job->setKey(host);
        if constexpr (std::is_same_v<Job, QKeychain::WritePasswordJob>)
            job->setTextData(QString::fromUtf8(token));
        QObject::connect(job, &Job::finished, [promise, job] {
            JobOutcome outcome{job->error(), job->errorString()};
            if constexpr (std::is_same_v<Job, QKeychain::ReadPasswordJob>)
                outcome.secret = job->textData().toUtf8();
            promise->set_value(outcome);
        });
        job->start();
    });
    // The keychain may be asking the user to unlock it.
    while (future.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
        throwIfStopped(stop);
    const JobOutcome outcome = future.get();
    const bool isAbsent =
        outcome.error == QKeychain::EntryNotFound && !std::is_same_v<Job, QKeychain::WritePasswordJob>;
    if (outcome.error != QKeychain::NoError && !isAbsent)
        throw Failure(Failure::Kind::Storage, u"The keychain cannot be used (%1)."_s.arg(outcome.errorText));
    return outcome.secret;
}

} // namespace

QByteArray Plugin::useKeychain(KeychainJob job, const QString& host, const QByteArray& token,
                               const std::stop_token& stop) const
{
    if (job == KeychainJob::Read)
        return perform<QKeychain::ReadPasswordJob>(host, token, stop);
    if (job == KeychainJob::Write)
        return perform<QKeychain::WritePasswordJob>(host, token, stop);
    return perform<QKeychain::DeletePasswordJob>(host, token, stop);
}

} // namespace signalbox
