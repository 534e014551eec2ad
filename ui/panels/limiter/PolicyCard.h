#pragma once

#include "server/api/LimiterTypes.h"
#include "ui/kit/Card.h"

namespace waypost::ui {

class Label;

// One limit: what it is set to, and what it has allowed and refused.
class PolicyCard : public Card {
    Q_OBJECT

public:
    explicit PolicyCard(api::Policy policy);

    void showPolicy(const api::PolicyReport& report);

private:
    Label* m_limit;
    Label* m_allowed;
    Label* m_refused;
};

} // namespace waypost::ui
