#pragma once

#include "github/simulator/SimRepository.h"

#include <memory>

namespace signalbox {

/// What goes wrong. The counted faults strike that many requests and then end; the others last until they are replaced.
struct SimFaults {
    /// Only requests whose target holds this text suffer the faults.
    QString only;
    std::chrono::milliseconds latency{0};
    /// A 502 with an HTML body. A POST still takes effect.
    int serverErrors = 0;
    /// The connection closes halfway through the body.
    int cutReplies = 0;
    /// The connection closes before any of the body.
    int droppedConnections = 0;
    /// A 403 that names the secondary limit, with `retry-after` unless that is unset.
    int secondaryLimits = 0;
    std::optional<Duration> retryAfter = Duration(1);
    /// A page that would hold more jobs than this is a 502.
    std::optional<int> mostJobsPerPage;
    bool tokenRevoked = false;
    bool needsSso = false;
    /// A 403, as for a fine-grained token that lacks a permission.
    bool forbidden = false;
    bool logsExpired = false;
    /// `Link` headers point at the storage origin.
    bool linksToOtherOrigin = false;
    /// Filtered run lists are empty, as when GitHub's search index lags.
    bool staleIndex = false;
    /// Every run, job and step has a status and a conclusion that no client knows.
    bool unknownStatuses = false;
    /// JSON keys, at any depth.
    QStringList nullFields;
    QStringList missingFields;
};

/// The primary rate limit. When the clock reaches `resetsAt`, a new hour begins.
struct SimQuota {
    int limit = 5000;
    int used = 0;
    Time resetsAt;
};

/// A request that was served.
struct SimRequest {
    QString method;
    /// The path and the query, as sent.
    QString target;
    /// By lower-case name.
    QMap<QString, QString> headers;
    QByteArray body;
    /// It came to the origin that serves logs, not to the API.
    bool toStorage = false;
    int status = 0;
};

/// A GitHub look-alike on two loopback ports: the REST API (also below /api/v3), and the storage that logs redirect
/// to. It serves from construction to destruction, and may be used from any thread.
class Simulator {
public:
    /// The only token that it accepts. Without one, public repositories can be read, 60 times an hour.
    static inline const QString token = u"simulated-token"_s;

    explicit Simulator(SimRepository repository, Clock clock = systemTime);
    ~Simulator();
    Q_DISABLE_COPY_MOVE(Simulator)

    /// "http://127.0.0.1:PORT".
    QString apiUrl() const;
    /// One more to serve, such as one with called workflows. It is given an id of its own.
    void addRepository(SimRepository repository);
    /// Reads or changes the first repository, between two requests.
    void change(const std::function<void(SimRepository&)>& edit);

    void setFaults(SimFaults faults);
    /// The token's quota.
    void setQuota(SimQuota quota);
    SimQuota quota() const;
    /// Refuses connections, until it comes back on the same ports.
    void goAway();
    void comeBack();

    /// The latest 10,000 requests whose target holds `text`, oldest first.
    std::vector<SimRequest> requests(const QString& text = {}) const;
    void forgetRequests();

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace signalbox
