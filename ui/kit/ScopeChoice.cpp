#include "ui/kit/ScopeChoice.h"

#include <QAbstractItemView>

namespace waypost::ui {

ScopeChoice::ScopeChoice() {
    setObjectName("scope");
    setAccessibleName(tr("Fleet or node"));
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(fontMetrics().height() * 14);
    setFocusPolicy(Qt::TabFocus);
    hide();
    connect(this, &QComboBox::currentIndexChanged, this, [this] { choose(currentData().toString()); });
}

void ScopeChoice::choose(const QString& node) {
    if (std::exchange(m_node, node) != node) emit changed();
}

void ScopeChoice::showScope(const api::Scope& scope) {
    if (view()->isVisible()) return; // not under the user's hand
    const QSignalBlocker quiet(this);
    if (std::exchange(m_listed, scope.nodes) != scope.nodes) {
        clear();
        addItem(tr("Whole fleet"), QString());
        for (const QString& id : scope.nodes) addItem(tr("Node %1").arg(id), id);
    }
    setCurrentIndex(scope.node ? findData(*scope.node) : 0);
    setDisabled(scope.alone.has_value());
    setVisible(scope.nodes.size() > 1 || scope.node);
}

} // namespace waypost::ui
