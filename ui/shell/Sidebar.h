#pragma once

#include <QAction>
#include <QBoxLayout>
#include <QFrame>

namespace waypost::ui {

// The name of the program, a button for each panel, and one more at the foot.
class Sidebar : public QFrame {
    Q_OBJECT

public:
    explicit Sidebar(QAction* footer);

    // The button goes when the action does.
    void addEntry(QAction* action);

private:
    QVBoxLayout* m_entries;
};

} // namespace waypost::ui
