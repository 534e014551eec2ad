#include "ui/kit/Dialog.h"

#include "ui/kit/Label.h"
#include "ui/kit/Theme.h"

#include <QEvent>

namespace waypost::ui {

Dialog::Dialog(const QString& name, const QString& heading, QWidget* parent)
    : QDialog(parent), m_body(column(nullptr, spacing::gap)), m_buttons(row(nullptr, spacing::near)) {
    setObjectName(name);
    setWindowTitle(heading);
    setAttribute(Qt::WA_DeleteOnClose);

    auto* layout = column(this, spacing::gap, spacing::page);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->addWidget(new Label(heading, TextStyle::Heading, 3));
    layout->addLayout(m_body);
    layout->addSpacing(spacing::tight);
    layout->addLayout(m_buttons);
    m_buttons->addStretch();
    connect(addButton("cancel", tr("Cancel")), &QPushButton::clicked, this, &QDialog::reject);
}

Dialog* Dialog::confirm(QWidget* parent, const QString& question, const QString& consequence,
                        const QString& verb) {
    auto* dialog = new Dialog("confirmation", question, parent);
    dialog->body()->addWidget(new Label(consequence, TextStyle::Muted, 8));
    connect(dialog->addButton("confirm", verb, "danger"), &QPushButton::clicked, dialog, &QDialog::accept);
    dialog->open();
    return dialog;
}

QPushButton* Dialog::addButton(const QString& name, const QString& text, const char* look) {
    QPushButton* added = button(name, text, look);
    added->setAutoDefault(true);
    m_buttons->addWidget(added);
    return added;
}

void Dialog::offerClose() {
    findChild<QPushButton*>("cancel")->setText(tr("Close"));
}

// Qt does not fit a window to wrapped text, and errors come and go while a dialog is open.
bool Dialog::event(QEvent* event) {
    const bool handled = QDialog::event(event);
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Polish) {
        const int wide = std::max(fontMetrics().height() * m_widthInLines, layout()->minimumSize().width());
        setFixedSize(wide, layout()->totalHeightForWidth(wide));
    }
    return handled;
}

} // namespace waypost::ui
