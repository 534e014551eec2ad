#include "ui/panels/links/BulkChange.h"

#include "ui/models/ConfirmationText.h"
#include "ui/models/LinkText.h"

namespace waypost::ui {

void BulkChange::Outcome::add(const api::Confirmation& part) {
    confirmation.confirmed = confirmation.confirmed && part.confirmed;
    confirmation.nodeCount = std::max(confirmation.nodeCount, part.nodeCount);
    confirmation.waitedMs = std::max(confirmation.waitedMs, part.waitedMs);
    for (const QString& node : part.unconfirmedNodes)
        if (std::ranges::count(confirmation.unconfirmedNodes, node) == 0)
            confirmation.unconfirmedNodes.push_back(node);
}

Tone BulkChange::Outcome::tone() const {
    return failures > 0 ? Tone::Bad : ConfirmationText::tone(confirmation);
}

QString BulkChange::Outcome::text() const {
    QStringList sentences;
    if (!changed.isEmpty()) sentences << summary(verb, changed) << ConfirmationText::sentence(confirmation);
    if (failures > 0) {
        if (!sentences.isEmpty()) sentences << tr("%Ln failed.", nullptr, static_cast<int>(failures));
        sentences << lastFailure;
    }
    return sentences.join(u' ');
}

QString BulkChange::summary(Verb verb, const QStringList& links) {
    const QString what = links.size() == 1 ? LinkText::path(links.first())
                                           : tr("%Ln links", nullptr, static_cast<int>(links.size()));
    switch (verb) {
    case Verb::Save: return tr("Saved %1.").arg(what);
    case Verb::Revoke: return tr("Revoked %1.").arg(what);
    case Verb::Restore: return tr("Restored %1.").arg(what);
    case Verb::Erase: return tr("Erased %1.").arg(what);
    case Verb::Tag: return tr("Tagged %1.").arg(what);
    case Verb::Untag: return tr("Untagged %1.").arg(what);
    }
    return {};
}

BulkChange::BulkChange(Client& client, Verb verb, QStringList links, api::Tags tags, QObject* parent)
    : QObject(parent), m_client(client), m_waiting(std::move(links)), m_tags(std::move(tags)),
      m_outcome{verb} {
    sendMore();
}

void BulkChange::sendMore() {
    constexpr int atOnce = 4; // of the six connections that Qt opens to a server
    const qsizetype perRequest = m_outcome.verb == Verb::Erase ? 1 : api::Batch::maxItems;
    for (; m_underWay < atOnce && !m_waiting.isEmpty(); ++m_underWay) {
        const QStringList part = m_waiting.mid(0, perRequest);
        m_waiting.remove(0, part.size());
        send(part, [this, size = part.size()](const Result<api::BulkAnswer>& answer) {
            --m_underWay;
            if (answer) {
                take(*answer);
            } else {
                m_outcome.failures += size;
                m_outcome.lastFailure = answer.error().detail;
                // Each of the rest would only wait out the same silence.
                if (answer.error().kind == ErrorKind::Unreachable)
                    m_outcome.failures += std::exchange(m_waiting, {}).size();
            }
            sendMore();
            if (m_underWay > 0) return;
            emit finished(m_outcome);
            deleteLater();
        });
    }
}

void BulkChange::send(const QStringList& links, const Client::Done<api::BulkAnswer>& done) {
    static const QMap<Verb, api::BulkAction> actions{{Verb::Revoke, api::BulkAction::Revoke},
                                                     {Verb::Restore, api::BulkAction::Restore},
                                                     {Verb::Tag, api::BulkAction::Tag},
                                                     {Verb::Untag, api::BulkAction::Untag}};
    if (actions.contains(m_outcome.verb)) {
        m_client.changeLinks({{links.begin(), links.end()}, actions[m_outcome.verb], m_tags}, this, done);
        return;
    }
    // The API erases only one link at a time.
    m_client.eraseLink(links.first(), this, [done](const Result<api::ChangedLink>& erased) {
        done(erased.map([](const api::ChangedLink& it) {
            return api::BulkAnswer{static_cast<const api::Confirmation&>(it), {{200, {true, it.link}}}};
        }));
    });
}

void BulkChange::take(const api::BulkAnswer& answer) {
    m_outcome.add(answer);
    for (const api::BatchOutcome& item : answer.items) {
        if (item.link.value) {
            m_outcome.changed << item.link.value->name();
            emit linkChanged(*item.link.value);
        } else {
            ++m_outcome.failures;
            m_outcome.lastFailure = item.error.value.value_or(api::Problem()).toError().detail;
        }
    }
}

} // namespace waypost::ui
