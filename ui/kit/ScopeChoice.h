#pragma once

#include "server/api/OpsTypes.h"
#include "ui/kit/DropDown.h"

namespace waypost::ui {

// Whose figures a panel shows: the whole fleet's or one node's. It is hidden where there is one node.
class ScopeChoice : public ChoiceBox {
    Q_OBJECT

public:
    ScopeChoice();

    // Empty for the whole fleet. The choice outlasts an outage, in which a node can report only itself.
    [[nodiscard]] const QString& node() const { return m_node; }
    void choose(const QString& node);
    void showScope(const api::Scope& scope);

signals:
    void changed();

private:
    QString m_node;
    std::vector<QString> m_listed;
};

} // namespace waypost::ui
