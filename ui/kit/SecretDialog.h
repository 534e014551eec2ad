#pragma once

#include "ui/kit/Dialog.h"
#include "ui/kit/Label.h"

#include <QClipboard>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QLineEdit>

namespace waypost::ui {

// Shows a key or a secret that the server will never give again.
class SecretDialog : public Dialog {
    Q_DECLARE_TR_FUNCTIONS(SecretDialog)

public:
    SecretDialog(const QString& heading, const QString& use, const QString& secret, QWidget* parent)
        : Dialog("secretDialog", heading, parent) {
        auto* field = new QLineEdit(secret);
        field->setObjectName("secret");
        field->setAccessibleName(heading);
        field->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        field->setReadOnly(true);
        field->setCursorPosition(0);
        body()->addWidget(new Label(use, TextStyle::Muted, 4));
        body()->addWidget(field);
        body()->addWidget(new Label(tr("Copy it now. It can't be shown again."), TextStyle::Strong, 2));

        offerClose();
        QPushButton* copy = addButton("copySecret", tr("Copy"), "primary");
        copy->setDefault(true);
        copy->setFocus();
        connect(copy, &QPushButton::clicked, this, [copy, secret] {
            QGuiApplication::clipboard()->setText(secret);
            copy->setText(tr("Copied"));
        });
    }
};

} // namespace waypost::ui
