#pragma once

#include "server/base/Time.h"

#include <QComboBox>
#include <QDateTimeEdit>

namespace waypost::ui {

// When a link should stop working: never, after a while, or at a chosen moment in local time.
class ExpiryEdit : public QWidget {
    Q_OBJECT

public:
    ExpiryEdit();

    void setExpiry(std::optional<Time> expiry);
    // As the API takes it. A lifetime runs from this call.
    [[nodiscard]] std::optional<QString> expiryText() const;

signals:
    void changed();

private:
    [[nodiscard]] bool wantsMoment() const;

    QComboBox* m_choice;
    QDateTimeEdit* m_moment;
};

} // namespace waypost::ui
