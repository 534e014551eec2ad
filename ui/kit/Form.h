#pragma once

#include "server/base/Result.h"
#include "ui/kit/Label.h"

#include <QLineEdit>
#include <QMap>

namespace waypost::ui {

// Puts the server's objection beside the field that it names.
class Form {
public:
    // Returns `editor` with its caption above and room for an error below. `name` is the field's in the API.
    QWidget* addField(const QString& name, const QString& caption, QWidget* editor);
    // The same, for text. Typing takes the error away.
    QWidget* addTextField(const QString& name, const QString& caption, QLineEdit* editor);
    // Lines a button up with the editors in a row of fields.
    static QWidget* levelWithFields(QWidget* button);

    // False if the error names none of the fields.
    bool showError(const Error& error);
    void clearErrors();

private:
    struct Field {
        QWidget* editor = nullptr;
        Label* error = nullptr;

        void setError(const QString& text) const;
    };

    QMap<QString, Field> m_fields;
};

} // namespace waypost::ui
