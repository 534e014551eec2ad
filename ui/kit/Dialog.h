#pragma once

#include "ui/kit/Look.h"

#include <QDialog>

namespace waypost::ui {

// A dialog with a heading, a body and a row of buttons that begins with Cancel. Show it with open(),
// which leaves the event loop to its caller. It deletes itself when it closes.
class Dialog : public QDialog {
    Q_OBJECT

public:
    Dialog(const QString& name, const QString& heading, QWidget* parent);

    // Asks before something that can't be undone. Enter and Escape both decline; connect to accepted().
    static Dialog* confirm(QWidget* parent, const QString& question, const QString& consequence,
                           const QString& verb);

    [[nodiscard]] QVBoxLayout* body() const { return m_body; }
    QPushButton* addButton(const QString& name, const QString& text, const char* look = "");
    // Calls Cancel "Close", for a dialog that leaves nothing to cancel.
    void offerClose();
    void setWidthInLines(int lineHeights) { m_widthInLines = lineHeights; }

protected:
    bool event(QEvent* event) override;

private:
    QVBoxLayout* m_body;
    QHBoxLayout* m_buttons;
    int m_widthInLines = 32;
};

} // namespace waypost::ui
