#pragma once

#include <QListView>

namespace waypost::ui {

// Names with their counts, as bars. Its model has the largest count first.
class BarList : public QListView {
public:
    static constexpr int countRole = Qt::UserRole;

    BarList(const QString& name, const QString& title);
};

} // namespace waypost::ui
