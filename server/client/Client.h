#pragma once

#include "server/api/AccountTypes.h"
#include "server/api/CacheTypes.h"
#include "server/api/LimiterTypes.h"
#include "server/api/LinkTypes.h"
#include "server/api/OpsTypes.h"
#include "server/api/OutboxTypes.h"
#include "server/api/ReplicationTypes.h"
#include "server/api/SiteTypes.h"
#include "server/api/StatsTypes.h"

#include <QNetworkAccessManager>
#include <QUrl>

#include <functional>

namespace waypost {

// The HTTP API, typed. The console and waypostctl reach a server, embedded or not, only through this.
//
// Every call takes an owner. Its callback runs later, on the client's thread, and only if the owner
// still exists. A server that can't be reached gives ErrorKind::Unreachable. A link's `code` is as
// api::Link::name() gives it.
class Client {
public:
    template <class T> using Done = std::function<void(Result<T>)>;

    // Without a pin, HTTPS is verified against the system's authorities. With one, only the self-signed
    // certificate of that SHA-256 fingerprint is accepted. Either way a refusal ends the handshake, so
    // nothing is sent.
    Client(QUrl server, const QString& key, QString pin = {});

    [[nodiscard]] const QUrl& server() const { return m_server; }
    // After the error "certificate_self_signed": what to pin, if the user trusts it.
    [[nodiscard]] const QString& offeredFingerprint() const { return m_offered; }

    void createLink(const api::CreateLink& link, QObject* owner, Done<api::Link> done);
    // At most api::Batch::maxItems.
    void createLinks(const std::vector<api::CreateLink>& links, QObject* owner, Done<api::BatchAnswer> done);
    // For admins, and safe to repeat. The answer's items hold no links.
    void importLinks(const std::vector<api::ImportLink>& links, bool dryRun, QObject* owner,
                     Done<api::BatchAnswer> done);
    void changeLinks(const api::BulkChange& change, QObject* owner, Done<api::BulkAnswer> done);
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

    // A file's bytes. `size` is the least width in pixels.
    void qrCode(const QString& code, api::QrFormat format, int size, QObject* owner, Done<QByteArray> done);
    void stats(const api::StatsQuery& query, QObject* owner, Done<api::Stats> done);
    // In alphabetical order.
    void listTags(const QString& cursor, QObject* owner, Done<api::Page<api::Tag>> done);

    // The default one first.
    void listDomains(QObject* owner, Done<api::Page<api::Domain>> done);
    void createDomain(const api::CreateDomain& domain, QObject* owner, Done<api::Domain> done);
    void editDomain(const QString& host, const api::EditDomain& edit, QObject* owner, Done<api::Domain> done);
    void removeDomain(const QString& host, QObject* owner, Done<api::Domain> done);
    void listBlockedHosts(QObject* owner, Done<api::Page<api::BlockedHost>> done);
    // Links that already lead there stay: api::LinkQuery::host finds them.
    void blockHost(const QString& host, QObject* owner, Done<api::BlockedHost> done);
    void unblockHost(const QString& host, QObject* owner, Done<api::BlockedHost> done);

    void backUp(QObject* owner, Done<api::Backup> done);
    // Newest first.
    void listBackups(QObject* owner, Done<api::Page<api::Backup>> done);
    // At most api::Backup::pieceBytes.
    void readBackup(const QString& name, qint64 offset, QObject* owner, Done<QByteArray> done);

    void ownAccount(QObject* owner, Done<api::Account> done);
    void createAccount(const api::CreateAccount& account, QObject* owner, Done<api::Account> done);
    void listAccounts(const QString& cursor, QObject* owner, Done<api::Page<api::Account>> done);
    // Here and below, no account means the caller's own.
    using AccountId = std::optional<qint64>;
    void editAccount(AccountId account, const api::EditAccount& edit, QObject* owner,
                     Done<api::ChangedAccount> done);
    void createKey(AccountId account, const api::CreateKey& key, QObject* owner, Done<api::Key> done);
    void listKeys(AccountId account, const QString& cursor, QObject* owner, Done<api::Page<api::Key>> done);
    void revokeKey(AccountId account, qint64 id, QObject* owner, Done<api::RevokedKey> done);
    void findAudit(const api::AuditQuery& query, QObject* owner, Done<api::Page<api::AuditEntry>> done);

    void createWebhook(const api::CreateWebhook& webhook, QObject* owner, Done<api::Webhook> done);
    void listWebhooks(QObject* owner, Done<api::Page<api::Webhook>> done);
    void editWebhook(qint64 id, const api::EditWebhook& edit, QObject* owner, Done<api::Webhook> done);
    void removeWebhook(qint64 id, QObject* owner, Done<api::Webhook> done);

    void outboxReport(const api::OutboxQuery& query, QObject* owner, Done<api::OutboxReport> done);
    void showDelivery(const QString& id, QObject* owner, Done<api::DeliveryDetail> done);
    void retryDelivery(const QString& id, QObject* owner, Done<api::Delivery> done);
    void retryDead(const api::RetryDead& which, QObject* owner, Done<api::Retried> done);
    void discardDead(const api::RetryDead& which, QObject* owner, Done<api::Retried> done);
    void discardDelivery(const QString& id, QObject* owner, Done<api::Delivery> done);
    void pauseChannel(const QString& name, bool paused, QObject* owner, Done<api::Confirmation> done);
    void sendTest(const QString& channel, const api::SendTest& test, QObject* owner,
                  Done<api::Delivery> done);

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
        Duration patience = std::chrono::seconds(30); // with a silent server
    };

    template <class T> void request(const Call& call, QObject* owner, Done<T> done);
    void send(const Call& call, QObject* owner, Done<QByteArray> done);
    void judgeCertificate(QNetworkReply& reply, const QList<QSslError>& errors);
    // Puts the collection and the link before the call's path.
    static Call about(const QString& code, Call call, const QString& collection = "/urls/");

    QUrl m_server;
    QByteArray m_authorization;
    QString m_pin;
    QString m_offered;
    QNetworkAccessManager m_network;
};

} // namespace waypost
