#include "server/outbox/Deliverer.h"

#include "server/base/Secrets.h"
#include "server/outbox/Mail.h"
#include "server/outbox/Reach.h"

#include <QRandomGenerator>

namespace waypost {
namespace {

using namespace std::chrono_literals;
using Verdict = DeliveryOutcome::Verdict;
using storage::outbox::Message;

// A 401, 403, 404 or redirect says that the receiver is set up wrongly, which people mend.
Verdict webhookVerdict(const Courier::Receipt& receipt) {
    const int status = receipt.status;
    if (status / 100 == 2) return Verdict::Delivered;
    if (status == 410) return Verdict::Gone;
    if (status == 429) return Verdict::Throttled;
    return receipt.forbidden || status == 400 || status == 413 || status == 415 || status == 422
               ? Verdict::Refused
               : Verdict::Failed;
}

Verdict mailApiVerdict(const Courier::Receipt& receipt) {
    const int status = receipt.status;
    if (status / 100 == 2) return Verdict::Delivered;
    if (status == 429) return Verdict::Throttled;
    const bool isPassing =
        status == 408 || (status == 409 && receipt.text.contains("concurrent_idempotent_requests"));
    return status / 100 == 4 && !isPassing ? Verdict::Refused : Verdict::Failed;
}

Verdict smtpVerdict(const Courier::Receipt& receipt) {
    if (receipt.failure.isEmpty()) return Verdict::Delivered;
    return receipt.status / 100 == 5 ? Verdict::Refused : Verdict::Failed;
}

QString answerIn(const Courier::Receipt& receipt, bool isSmtp) {
    if (receipt.forbidden) return whyUnreachable(*receipt.forbidden);
    QString answer = QString::fromUtf8(receipt.text);
    if (!isSmtp) answer = QString("HTTP %1 ").arg(receipt.status) + answer;
    const bool answered = isSmtp ? receipt.failure.isEmpty() || receipt.status >= 400 : receipt.status >= 200;
    if (!answered) answer = receipt.failure;
    for (QChar& c : answer)
        if (c.category() == QChar::Other_Control) c = u' ';
    return answer.simplified();
}

} // namespace

std::optional<Duration> DeliveryOutcome::nextAttemptIn(Duration triedFor, Duration base) const {
    if ((verdict != Verdict::Failed && verdict != Verdict::Throttled) || triedFor >= std::chrono::days(3))
        return std::nullopt;
    const Duration usual =
        std::min(std::max(triedFor, Duration::zero()) + base, std::max<Duration>(base, 1h));
    const Duration wait = std::max(usual, std::min<Duration>(retryAfter, 24h));
    // So that what failed together does not come back together.
    return wait + Duration(QRandomGenerator::global()->bounded(qint64{usual.count() / 4} + 1));
}

Deliverer::Deliverer(const Settings& settings, const Clock& clock, Metrics& metrics)
    : m_settings(settings), m_clock(clock), m_delivered(metrics.counter(metric::deliveries)),
      m_failed(metrics.counter(metric::deliveryFailures)) {}

void Deliverer::stop() {
    m_mail.stop();
    m_webhooks.stop();
}

void Deliverer::deliver(const Message& message, const api::Webhook* webhook, Done done) {
    const bool isSmtp = webhook == nullptr && !m_settings.mailUrl->isApi;
    const auto verdictOnMail = isSmtp ? smtpVerdict : mailApiVerdict;
    const auto verdictOn = webhook != nullptr ? webhookVerdict : verdictOnMail;
    auto judge = [this, isSmtp, verdictOn, done = std::move(done)](const Courier::Receipt& receipt) {
        const DeliveryOutcome outcome{verdictOn(receipt), answerIn(receipt, isSmtp), receipt.retryAfter,
                                      receipt.took};
        (outcome.verdict == Verdict::Delivered ? m_delivered : m_failed).add();
        done(outcome);
    };
    if (webhook != nullptr)
        m_webhooks.send(webhookParcel(message, *webhook), std::move(judge));
    else
        m_mail.send(mailParcel(message), std::move(judge));
}

// As Standard Webhooks has it.
Courier::Parcel Deliverer::webhookParcel(const Message& message, const api::Webhook& webhook) const {
    const QByteArray timestamp = QByteArray::number(toMs(m_clock.now()) / 1000);
    const QByteArray key = QByteArray::fromBase64(webhook.secret.value->section(u'_', 1).toLatin1());
    const QByteArray signature = hmacSha256(key, message.id + '.' + timestamp + '.' + message.payload);
    return {.url = webhook.url.toLatin1(),
            .body = message.payload,
            .timeout = m_settings.deliveryTimeout,
            .headers = {"webhook-id: " + message.id, "webhook-timestamp: " + timestamp,
                        "webhook-signature: v1," + signature.toBase64()},
            .guard = &m_settings.outboundAllowed};
}

Courier::Parcel Deliverer::mailParcel(const Message& message) const {
    const MailUrl& server = *m_settings.mailUrl;
    const Sender& from = *m_settings.mailFrom;
    const Mail mail = api::fromJson<Mail>(message.payload, api::UnknownFields::Skip).value_or(Mail());
    Courier::Parcel parcel{.url = server.url, .timeout = m_settings.deliveryTimeout, .caFile = server.caFile};
    if (server.isApi) {
        parcel.body = mail.forApi(from);
        parcel.headers = {"Authorization: Bearer " + m_settings.mailApiKey, "Idempotency-Key: " + message.id};
    } else {
        parcel.body = mail.forSmtp(from, message.id, message.createdAt);
        parcel.smtp = &server;
        parcel.from = from.address.toLatin1();
        parcel.to = mail.to.toLatin1();
    }
    return parcel;
}

} // namespace waypost
