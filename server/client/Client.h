#pragma once

#include "server/api/AccountTypes.h"
#include "server/api/CacheTypes.h"
#include "server/api/LimiterTypes.h"
#include "server/api/LinkTypes.h"
#include "server/api/OpsTypes.h"
#include "server/api/ReplicationTypes.h"

#include <QNetworkAccessManager>
#include <QUrl>

#include <functional>

namespace waypost {

// The HTTP API, typed. The console and waypostctl reach a server, embedded or not, only through this.
//
// Every call takes an owner. Its callback runs later, on the client's thread, and only if the owner
// still exists. A server that can't be reached gives ErrorKind::Unreachable.
class Client {
public:
    template <class T> using Done = std::function<void(Result<T>)>;

    Client(QUrl server, const QString& key);

    [[nodiscard]] const QUrl& server() const { return m_server; }

    void createLink(const api::CreateLink& link, QObject* owner, Done<api::Link> done);
    // At most api::Batch::maxItems.
    void createLinks(const std::vector<api::CreateLink>& links, QObject* owner, Done<api::BatchAnswer> done);
    void findLinks(const api::LinkQuery& query, QObject* owner, Done<api::Page<api::Link>> done);
    void showLink(const QString& code, QObject* owner, Done<api::Link> done);
    // With a version, fails with Stale if someone else has changed the link since.
    void editLink(const QString& code, const api::EditLink& edit, std::optional<qint64> ifVersion,
                  QObject* owner, Done<api::ChangedLink> done);
    void revokeLink(const QString& code, QObject* owner, Done<api::ChangedLink> done);
    void eraseLink(const QString& code, QObject* owner, Done<api::ChangedLink> done);
    void restoreLink(const QString& code, QObject* owner, Done<api::ChangedLink> done);
    // Newest first.
    void linkHistory(const QString& code, const QString& cursor, QObject* owner,
                     Done<api::Page<api::HistoryEntry>> done);

    // Keys of the caller's own account.
    void createKey(const api::CreateKey& key, QObject* owner, Done<api::Key> done);
    void listKeys(const QString& cursor, QObject* owner, Done<api::Page<api::Key>> done);
    void revokeKey(qint64 id, QObject* owner, Done<api::RevokedKey> done);

    void overview(const api::ReportQuery& query, QObject* owner, Done<api::Overview> done);

    void cacheReport(const api::ReportQuery& query, QObject* owner, Done<api::CacheReport> done);
    void traceCode(const QString& code, QObject* owner, Done<api::Trace> done);
    void evictCode(const QString& code, QObject* owner, Done<api::Confirmation> done);
    void flushCache(const api::Flush& flush, QObject* owner, Done<api::Confirmation> done);

    void limiterReport(const api::ReportQuery& query, QObject* owner, Done<api::LimiterReport> done);
    void resetBucket(const api::ResetBucket& bucket, QObject* owner, Done<api::Confirmation> done);
    // Replaces the caller's rule, if it has one.
    void setCallerRule(const api::SetCallerRule& rule, QObject* owner, Done<api::Confirmation> done);
    void removeCallerRule(const QString& key, QObject* owner, Done<api::Confirmation> done);

    void replicationReport(const api::ReportQuery& query, QObject* owner, Done<api::ReplicationReport> done);
    void takeReplicaOut(const QString& name, bool out, QObject* owner, Done<api::Confirmation> done);
    void drainNode(const QString& id, bool draining, QObject* owner, Done<api::Confirmation> done);
    // Vouches that a silent node is dead.
    void forgetNode(const QString& id, QObject* owner, Done<api::Empty> done);

private:
    struct Call {
        QByteArray method;
        QString path;                 // under /api/v1, percent-encoded
        QMap<QString, QString> query; // empty values are left out
        QByteArray body;
        QMap<QByteArray, QByteArray> headers;
    };

    template <class T> void request(const Call& call, QObject* owner, Done<T> done);
    void send(const Call& call, QObject* owner, Done<QJsonObject> done);

    QUrl m_server;
    QByteArray m_authorization;
    QNetworkAccessManager m_network;
};

} // namespace waypost
