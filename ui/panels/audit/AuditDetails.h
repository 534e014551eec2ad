#pragma once

#include "server/api/AuditTypes.h"
#include "ui/kit/Card.h"

namespace waypost::ui {

// One entry of the trail, with each field before and after.
class AuditDetails : public Card {
    Q_OBJECT

public:
    AuditDetails();

    void showEntry(const api::AuditEntry& entry);
    void showNone();

private:
    void replaceContent(QWidget* content);
};

} // namespace waypost::ui
