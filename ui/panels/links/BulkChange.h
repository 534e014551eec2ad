#pragma once

#include "server/client/Client.h"

namespace waypost::ui {

// Makes the same change to many links, a few at a time, so that the console's other requests get
// their turn. It deletes itself when it has finished.
class BulkChange : public QObject {
    Q_OBJECT

public:
    using Request = void (Client::*)(const QString& code, QObject* owner, Client::Done<api::ChangedLink>);
    struct Outcome {
        QStringList changed;                               // codes
        api::Confirmation confirmation{.confirmed = true}; // the worst of each part
        qsizetype failures = 0;
        QString lastFailure;

        void add(const api::ChangedLink& change);
    };

    BulkChange(Client& client, Request request, QStringList codes, QObject* parent);

signals:
    void linkChanged(const waypost::api::Link& link);
    void finished(const waypost::ui::BulkChange::Outcome& outcome);

private:
    void sendMore();

    Client& m_client;
    Request m_request;
    QStringList m_waiting;
    int m_underWay = 0;
    Outcome m_outcome;
};

} // namespace waypost::ui
