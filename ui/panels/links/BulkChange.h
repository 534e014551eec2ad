#pragma once

#include "server/client/Client.h"
#include "ui/kit/Theme.h"

namespace waypost::ui {

// Makes the same change to many links, a few requests at a time, so that the console's other requests get
// their turn. It deletes itself when it has finished.
class BulkChange : public QObject {
    Q_OBJECT

public:
    enum class Verb : std::uint8_t { Save, Revoke, Restore, Erase, Tag, Untag };
    struct Outcome {
        Verb verb{};
        QStringList changed;                               // as api::Link::name() gives them
        api::Confirmation confirmation{.confirmed = true}; // the worst of each part
        qsizetype failures = 0;
        QString lastFailure;

        void add(const api::Confirmation& part);
        [[nodiscard]] Tone tone() const;
        // What was done, how far it has got, and what failed.
        [[nodiscard]] QString text() const;
    };

    // Any verb but Save.
    BulkChange(Client& client, Verb verb, QStringList links, api::Tags tags, QObject* parent);

signals:
    void linkChanged(const waypost::api::Link& link);
    void finished(const waypost::ui::BulkChange::Outcome& outcome);

private:
    void sendMore();
    void send(const QStringList& links, const Client::Done<api::BulkAnswer>& done);
    void take(const api::BulkAnswer& answer);
    static QString summary(Verb verb, const QStringList& links);

    Client& m_client;
    QStringList m_waiting;
    api::Tags m_tags;
    int m_underWay = 0;
    Outcome m_outcome;
};

} // namespace waypost::ui
