#pragma once

#include <QButtonGroup>
#include <QFrame>

namespace waypost::ui {

// A choice of one from a few, all in view.
class Segments : public QFrame {
    Q_OBJECT

public:
    Segments(const QString& name, const QStringList& choices, int chosen = 0);

    [[nodiscard]] int current() const { return m_group.checkedId(); }
    void setCurrent(int index);

signals:
    void changed();

private:
    QButtonGroup m_group;
};

} // namespace waypost::ui
