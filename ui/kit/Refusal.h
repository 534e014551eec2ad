#pragma once

#include <QAction>
#include <QWidget>

namespace waypost::ui {

// Keeps it disabled, whoever enables it, with the reason as its tool tip. An empty reason lifts that,
// and leaves the enabling to its owner.
void refuse(QAction* action, const QString& reason);
void refuse(QWidget* widget, const QString& reason);

// Why it is refused, as a tool tip. Empty if it is not.
QString refusalOf(const QObject* control);

} // namespace waypost::ui
