#include "server/client/Client.h"

#include "server/base/Secrets.h"
#include "server/client/ServerAddress.h"

#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslConfiguration>

#include <algorithm>

namespace waypost {
namespace {

QString escaped(const QString& text) {
    return QString::fromLatin1(QUrl::toPercentEncoding(text));
}

QString accountPath(Client::AccountId account) {
    return "/accounts/" + (account ? QString::number(*account) : QString("me"));
}

// Qt sends a request again when a kept-alive connection closes under it, so every create carries a key.
QMap<QByteArray, QByteArray> onceOnly() {
    return {{"Idempotency-Key", randomToken()}};
}

QMap<QString, QString> parametersOf(const api::ReportQuery& query) {
    return {{"span", QString::number(query.span.count()) + "ms"}, {"node", query.node}};
}

// Most fields are unset, and a null would cost both ends as much as a value.
struct WithoutNulls {
    std::reference_wrapper<const api::ImportLink> link;

    static void fields(auto& self, auto&& field) {
        api::ImportLink::fields(self.link.get(), [&](const char* name, const auto& value) {
            if (value) field(name, value);
        });
    }
};

struct ImportBatch {
    std::vector<WithoutNulls> items;
    bool dryRun = false;

    static void fields(auto& self, auto&& field) {
        field("import", true);
        field("dry_run", self.dryRun);
        field("items", self.items);
    }
};

tl::unexpected<Error> notWaypost(const QUrl& server, int status) {
    return fail(ErrorKind::Unreachable, "unexpected_answer",
                QString("%1 answered with status %2, but not as a Waypost server does.")
                    .arg(server.toDisplayString(), QString::number(status)));
}

// As `openssl x509 -fingerprint -sha256` prints it.
QString fingerprintOf(const QSslCertificate& certificate) {
    return QString::fromLatin1(certificate.digest(QCryptographicHash::Sha256).toHex(':').toUpper());
}

Result<QByteArray> answerOf(QNetworkReply& reply, const QUrl& server) {
    if (const QVariant refusal = reply.property("refusal"); refusal.isValid())
        return fail(refusal.value<Error>());
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const bool succeeded = status / 100 == 2;
    if (status == 0 || (succeeded && reply.error() != QNetworkReply::NoError)) {
        const QString cause = reply.error() == QNetworkReply::OperationCanceledError
                                  ? QString("it did not answer in time")
                                  : reply.errorString();
        return fail(ErrorKind::Unreachable, "unreachable",
                    "Can't reach the server at " + server.toDisplayString() + ": " + cause + u'.');
    }
    if (succeeded) return reply.readAll();

    const auto problem = api::fromJson<api::Problem>(reply.readAll(), api::UnknownFields::Skip);
    if (!problem || problem->code.isEmpty()) return notWaypost(server, status);
    Error error = problem->toError();
    error.retryAfter = std::chrono::seconds(reply.rawHeader("Retry-After").toInt());
    return fail(error);
}

} // namespace

Client::Client(QUrl server, const QString& key, QString pin)
    : m_server(std::move(server)), m_authorization("Bearer " + key.toUtf8()), m_pin(std::move(pin)) {
    // A redirect or a proxy must not carry the key somewhere else.
    m_network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    if (isLoopback(m_server)) m_network.setProxy(QNetworkProxy::NoProxy);
    m_network.setAutoDeleteReplies(true);
}

Client::Call Client::about(const QString& code, Call call, const QString& collection) {
    call.path.prepend(collection + escaped(code.section(u'@', 0, 0)));
    call.query.insert("domain", code.section(u'@', 1));
    return call;
}

void Client::send(const Call& call, QObject* owner, Done<QByteArray> done) {
    QStringList parameters;
    for (const auto& [name, value] : call.query.asKeyValueRange())
        if (!value.isEmpty()) parameters << name + u'=' + escaped(value);
    QString url = m_server.toString(QUrl::FullyEncoded);
    while (url.endsWith(u'/')) url.chop(1);
    url += "/api/v1" + call.path + (parameters.isEmpty() ? QString() : u'?' + parameters.join(u'&'));

    QNetworkRequest request{QUrl(url)};
    request.setTransferTimeout(static_cast<int>(call.patience.count()));
    request.setRawHeader("Authorization", m_authorization);
    request.setRawHeader("Content-Type", "application/json");
    request.setRawHeader("User-Agent", "Waypost/" WAYPOST_VERSION);
    for (const auto& [name, value] : call.headers.asKeyValueRange()) request.setRawHeader(name, value);

    if (!m_pin.isEmpty()) {
        // With no authority to vouch for it, every certificate comes before judgeCertificate().
        QSslConfiguration tls = request.sslConfiguration();
        tls.setCaCertificates({});
        request.setSslConfiguration(tls);
    }

    QNetworkReply* reply = m_network.sendCustomRequest(request, call.method, call.body);
    QObject::connect(reply, &QNetworkReply::sslErrors, reply,
                     [this, reply](const QList<QSslError>& errors) { judgeCertificate(*reply, errors); });
    QObject::connect(reply, &QNetworkReply::finished, owner,
                     [reply, server = m_server, done = std::move(done)] { done(answerOf(*reply, server)); });
}

void Client::judgeCertificate(QNetworkReply& reply, const QList<QSslError>& errors) {
    const auto selfSigned = std::ranges::find(errors, QSslError::SelfSignedCertificate, &QSslError::error);
    m_offered = selfSigned == errors.end() ? QString() : fingerprintOf(selfSigned->certificate());
    if (!m_pin.isEmpty() && m_offered == m_pin) {
        // Only these, which name this certificate: Qt applies what is ignored to later connections too.
        reply.ignoreSslErrors(errors);
        return;
    }

    const auto refuse = [&](const QString& code, const QString& cause) {
        const QString detail = QString("The certificate of %1 %2, so the key was not sent.")
                                   .arg(m_server.toDisplayString(), cause);
        reply.setProperty("refusal", QVariant::fromValue(Error{ErrorKind::Unreachable, code, detail}));
    };
    if (!m_pin.isEmpty())
        refuse("certificate_changed", "has changed since it was pinned");
    else if (!m_offered.isEmpty())
        refuse("certificate_self_signed", "is self-signed");
    else
        refuse("certificate_invalid", "can't be verified (" + errors.value(0).errorString() + u')');
}

template <class T> void Client::request(const Call& call, QObject* owner, Done<T> done) {
    send(call, owner, [server = m_server, done = std::move(done)](const Result<QByteArray>& answer) {
        done(answer.and_then([&](const QByteArray& body) -> Result<T> {
            const auto json = api::parseObject(body);
            return json ? api::decode<T>(*json, api::UnknownFields::Skip) : notWaypost(server, 200);
        }));
    });
}

void Client::createLink(const api::CreateLink& link, QObject* owner, Done<api::Link> done) {
    request({"POST", "/urls", {}, api::toJson(link), onceOnly()}, owner, std::move(done));
}

void Client::createLinks(const std::vector<api::CreateLink>& links, QObject* owner,
                         Done<api::BatchAnswer> done) {
    request({"POST", "/urls/batch", {}, api::serialise({{"items", api::encode(links)}}), onceOnly()}, owner,
            std::move(done));
}

void Client::importLinks(const std::vector<api::ImportLink>& links, bool dryRun, QObject* owner,
                         Done<api::BatchAnswer> done) {
    ImportBatch batch{.dryRun = dryRun};
    for (const api::ImportLink& link : links) batch.items.push_back({link});
    request({"POST", "/urls/batch", {}, api::toJson(batch), {{"Prefer", "return=minimal"}}}, owner,
            std::move(done));
}

void Client::changeLinks(const api::BulkChange& change, QObject* owner, Done<api::BulkAnswer> done) {
    request({"POST", "/urls/bulk", {}, api::toJson(change)}, owner, std::move(done));
}

void Client::findLinks(const api::LinkQuery& query, QObject* owner, Done<api::Page<api::Link>> done) {
    const QMap<QString, QString> parameters{
        {"q", query.text},
        {"status", query.status ? nameOf(*query.status) : QString()},
        {"owner", query.owner ? QString::number(*query.owner) : QString()},
        {"limit", QString::number(query.limit)},
        {"cursor", query.cursor},
        {"tag", query.tag},
        {"domain", query.domain},
        {"host", query.host},
        {"sort", nameOf(query.order)},
        {"password_hashes", query.withPasswordHashes ? QString("true") : QString()},
    };
    request({"GET", "/urls", parameters}, owner, std::move(done));
}

void Client::showLink(const QString& code, QObject* owner, Done<api::Link> done) {
    request(about(code, {"GET"}), owner, std::move(done));
}

void Client::editLink(const QString& code, const api::EditLink& edit, std::optional<qint64> ifVersion,
                      QObject* owner, Done<api::ChangedLink> done) {
    Call call = about(code, {"PATCH", {}, {}, api::toJson(edit)});
    if (ifVersion) call.headers.insert("If-Match", '"' + QByteArray::number(*ifVersion) + '"');
    request(call, owner, std::move(done));
}

void Client::revokeLink(const QString& code, QObject* owner, Done<api::ChangedLink> done) {
    request(about(code, {"DELETE"}), owner, std::move(done));
}

void Client::eraseLink(const QString& code, QObject* owner, Done<api::ChangedLink> done) {
    request(about(code, {"DELETE", {}, {{"erase", "true"}}}), owner, std::move(done));
}

void Client::restoreLink(const QString& code, QObject* owner, Done<api::ChangedLink> done) {
    request(about(code, {"POST", "/restore"}), owner, std::move(done));
}

void Client::linkHistory(const QString& code, const QString& cursor, QObject* owner,
                         Done<api::Page<api::HistoryEntry>> done) {
    request(about(code, {"GET", "/history", {{"cursor", cursor}}}), owner, std::move(done));
}

void Client::qrCode(const QString& code, api::QrFormat format, int size, QObject* owner,
                    Done<QByteArray> done) {
    send(about(code, {"GET", "/qr", {{"format", nameOf(format)}, {"size", QString::number(size)}}}), owner,
         std::move(done));
}

void Client::stats(const api::StatsQuery& query, QObject* owner, Done<api::Stats> done) {
    const Call call{"GET",
                    "/stats",
                    {{"tag", query.tag},
                     {"interval", nameOf(query.interval)},
                     {"from", query.from},
                     {"to", query.to},
                     {"time_zone", query.timeZone}}};
    request(query.link.isEmpty() ? call : about(query.link, call), owner, std::move(done));
}

void Client::listTags(const QString& cursor, QObject* owner, Done<api::Page<api::Tag>> done) {
    request({"GET", "/tags", {{"limit", "1000"}, {"cursor", cursor}}}, owner, std::move(done));
}

void Client::listDomains(QObject* owner, Done<api::Page<api::Domain>> done) {
    request({"GET", "/domains"}, owner, std::move(done));
}

void Client::createDomain(const api::CreateDomain& domain, QObject* owner, Done<api::Domain> done) {
    request({"POST", "/domains", {}, api::toJson(domain)}, owner, std::move(done));
}

void Client::editDomain(const QString& host, const api::EditDomain& edit, QObject* owner,
                        Done<api::Domain> done) {
    request({"PATCH", "/domains/" + escaped(host), {}, api::toJson(edit)}, owner, std::move(done));
}

void Client::removeDomain(const QString& host, QObject* owner, Done<api::Domain> done) {
    request({"DELETE", "/domains/" + escaped(host)}, owner, std::move(done));
}

void Client::listBlockedHosts(QObject* owner, Done<api::Page<api::BlockedHost>> done) {
    request({"GET", "/blocked-hosts"}, owner, std::move(done));
}

void Client::blockHost(const QString& host, QObject* owner, Done<api::BlockedHost> done) {
    request({"POST", "/blocked-hosts", {}, api::toJson(api::BlockedHost{host})}, owner, std::move(done));
}

void Client::unblockHost(const QString& host, QObject* owner, Done<api::BlockedHost> done) {
    request({"DELETE", "/blocked-hosts/" + escaped(host)}, owner, std::move(done));
}

void Client::backUp(QObject* owner, Done<api::Backup> done) {
    request({.method = "POST", .path = "/ops/backups", .patience = std::chrono::hours(1)}, owner,
            std::move(done));
}

void Client::listBackups(QObject* owner, Done<api::Page<api::Backup>> done) {
    request({"GET", "/ops/backups"}, owner, std::move(done));
}

void Client::readBackup(const QString& name, qint64 offset, QObject* owner, Done<QByteArray> done) {
    send({"GET", "/ops/backups/" + escaped(name), {{"offset", QString::number(offset)}}}, owner,
         std::move(done));
}

void Client::ownAccount(QObject* owner, Done<api::Account> done) {
    request({"GET", accountPath({})}, owner, std::move(done));
}

void Client::createAccount(const api::CreateAccount& account, QObject* owner, Done<api::Account> done) {
    request({"POST", "/accounts", {}, api::toJson(account)}, owner, std::move(done));
}

void Client::listAccounts(const QString& cursor, QObject* owner, Done<api::Page<api::Account>> done) {
    request({"GET", "/accounts", {{"limit", "1000"}, {"cursor", cursor}}}, owner, std::move(done));
}

void Client::editAccount(AccountId account, const api::EditAccount& edit, QObject* owner,
                         Done<api::ChangedAccount> done) {
    request({"PATCH", accountPath(account), {}, api::toJson(edit)}, owner, std::move(done));
}

void Client::createKey(AccountId account, const api::CreateKey& key, QObject* owner, Done<api::Key> done) {
    request({"POST", accountPath(account) + "/keys", {}, api::toJson(key)}, owner, std::move(done));
}

void Client::listKeys(AccountId account, const QString& cursor, QObject* owner,
                      Done<api::Page<api::Key>> done) {
    request({"GET", accountPath(account) + "/keys", {{"limit", "1000"}, {"cursor", cursor}}}, owner,
            std::move(done));
}

void Client::revokeKey(AccountId account, qint64 id, QObject* owner, Done<api::RevokedKey> done) {
    request({"DELETE", accountPath(account) + "/keys/" + QString::number(id)}, owner, std::move(done));
}

void Client::findAudit(const api::AuditQuery& query, QObject* owner, Done<api::Page<api::AuditEntry>> done) {
    const QMap<QString, QString> parameters{
        {"q", query.text},
        {"action", query.action},
        {"actor", query.actorId ? QString::number(*query.actorId) : QString()},
        {"limit", QString::number(query.limit)},
        {"cursor", query.cursor},
    };
    request({"GET", "/audit", parameters}, owner, std::move(done));
}

void Client::createWebhook(const api::CreateWebhook& webhook, QObject* owner, Done<api::Webhook> done) {
    request({"POST", "/webhooks", {}, api::toJson(webhook)}, owner, std::move(done));
}

void Client::listWebhooks(QObject* owner, Done<api::Page<api::Webhook>> done) {
    request({"GET", "/webhooks"}, owner, std::move(done));
}

void Client::editWebhook(qint64 id, const api::EditWebhook& edit, QObject* owner, Done<api::Webhook> done) {
    request({"PATCH", "/webhooks/" + QString::number(id), {}, api::toJson(edit)}, owner, std::move(done));
}

void Client::removeWebhook(qint64 id, QObject* owner, Done<api::Webhook> done) {
    request({"DELETE", "/webhooks/" + QString::number(id)}, owner, std::move(done));
}

void Client::outboxReport(const api::OutboxQuery& query, QObject* owner, Done<api::OutboxReport> done) {
    QMap<QString, QString> parameters = parametersOf(query.report);
    parameters.insert({{"state", query.state ? nameOf(*query.state) : QString()},
                       {"channel", query.channel},
                       {"limit", QString::number(query.limit)},
                       {"cursor", query.cursor}});
    request({"GET", "/ops/outbox", parameters}, owner, std::move(done));
}

void Client::showDelivery(const QString& id, QObject* owner, Done<api::DeliveryDetail> done) {
    request({"GET", "/ops/outbox/" + escaped(id)}, owner, std::move(done));
}

void Client::retryDelivery(const QString& id, QObject* owner, Done<api::Delivery> done) {
    request({"POST", "/ops/outbox/" + escaped(id) + "/retry"}, owner, std::move(done));
}

void Client::retryDead(const api::RetryDead& which, QObject* owner, Done<api::Retried> done) {
    request({"POST", "/ops/outbox/retry-dead", {}, api::toJson(which)}, owner, std::move(done));
}

void Client::discardDead(const api::RetryDead& which, QObject* owner, Done<api::Retried> done) {
    request({"POST", "/ops/outbox/discard-dead", {}, api::toJson(which)}, owner, std::move(done));
}

void Client::discardDelivery(const QString& id, QObject* owner, Done<api::Delivery> done) {
    request({"DELETE", "/ops/outbox/" + escaped(id)}, owner, std::move(done));
}

void Client::pauseChannel(const QString& name, bool paused, QObject* owner, Done<api::Confirmation> done) {
    request({"PATCH", "/ops/channels/" + escaped(name), {}, api::toJson(api::EditChannel{paused})}, owner,
            std::move(done));
}

void Client::sendTest(const QString& channel, const api::SendTest& test, QObject* owner,
                      Done<api::Delivery> done) {
    request({"POST", "/ops/channels/" + escaped(channel) + "/test", {}, api::toJson(test)}, owner,
            std::move(done));
}

void Client::overview(const api::ReportQuery& query, QObject* owner, Done<api::Overview> done) {
    request({"GET", "/ops/overview", parametersOf(query)}, owner, std::move(done));
}

void Client::cacheReport(const api::ReportQuery& query, QObject* owner, Done<api::CacheReport> done) {
    request({"GET", "/ops/cache", parametersOf(query)}, owner, std::move(done));
}

void Client::traceCode(const QString& code, QObject* owner, Done<api::Trace> done) {
    request(about(code, {"GET"}, "/ops/cache/codes/"), owner, std::move(done));
}

void Client::evictCode(const QString& code, QObject* owner, Done<api::Confirmation> done) {
    request(about(code, {"DELETE"}, "/ops/cache/codes/"), owner, std::move(done));
}

void Client::flushCache(const api::Flush& flush, QObject* owner, Done<api::Confirmation> done) {
    request({"POST", "/ops/cache/flush", {}, api::toJson(flush)}, owner, std::move(done));
}

void Client::limiterReport(const api::ReportQuery& query, QObject* owner, Done<api::LimiterReport> done) {
    request({"GET", "/ops/limiter", parametersOf(query)}, owner, std::move(done));
}

void Client::resetBucket(const api::ResetBucket& bucket, QObject* owner, Done<api::Confirmation> done) {
    request({"POST", "/ops/limiter/reset", {}, api::toJson(bucket)}, owner, std::move(done));
}

void Client::setCallerRule(const api::SetCallerRule& rule, QObject* owner, Done<api::Confirmation> done) {
    request({"POST", "/ops/limiter/rules", {}, api::toJson(rule)}, owner, std::move(done));
}

void Client::removeCallerRule(const QString& key, QObject* owner, Done<api::Confirmation> done) {
    request({"DELETE", "/ops/limiter/rules", {{"key", key}}}, owner, std::move(done));
}

void Client::replicationReport(const api::ReportQuery& query, QObject* owner,
                               Done<api::ReplicationReport> done) {
    request({"GET", "/ops/replication", parametersOf(query)}, owner, std::move(done));
}

void Client::takeReplicaOut(const QString& name, bool out, QObject* owner, Done<api::Confirmation> done) {
    request({"PATCH", "/ops/replicas/" + escaped(name), {}, api::toJson(api::EditReplica{out})}, owner,
            std::move(done));
}

void Client::drainNode(const QString& id, bool draining, QObject* owner, Done<api::Confirmation> done) {
    request({"PATCH", "/ops/nodes/" + escaped(id), {}, api::toJson(api::EditNode{draining})}, owner,
            std::move(done));
}

void Client::forgetNode(const QString& id, QObject* owner, Done<api::Empty> done) {
    request({"DELETE", "/ops/nodes/" + escaped(id)}, owner, std::move(done));
}

} // namespace waypost
