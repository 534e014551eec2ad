#pragma once

#include "server/client/Client.h"
#include "ui/kit/TableCard.h"

#include <QLineEdit>

namespace waypost::ui {

// What each tier holds for one code, in the order in which a visit tries them.
class TraceCard : public TableCard {
    Q_OBJECT

public:
    explicit TraceCard(Client& client);

    static QString tierName(api::Tier tier);

    void trace(const QString& code);

signals:
    void evictionWanted(const QString& code);

protected:
    void showEvent(QShowEvent* event) override;

private:
    static Row rowOf(const api::TraceStep& step);
    static Cell holdingOf(const api::TraceStep& step);
    // As api::Link::name() gives it.
    [[nodiscard]] QString typedCode() const;

    Client& m_client;
    QLineEdit* m_code;
    QStringList m_otherDomains; // than the default one
    quint64 m_latestTrace = 0;
};

} // namespace waypost::ui
