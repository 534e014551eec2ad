#pragma once

#include "ui/kit/Dialog.h"
#include "ui/kit/Form.h"

#include <functional>

namespace waypost::ui {

class Banner;

// A dialog that sends a form to the server, and stays open with the objection if that is refused.
class FormDialog : public Dialog {
    Q_OBJECT

public:
    FormDialog(const QString& name, const QString& heading, const QString& verb, QWidget* parent);

    [[nodiscard]] Form& form() { return m_form; }

    // The callback for the request. On success it closes the dialog, and then calls `done`.
    template <class T> [[nodiscard]] auto closingOn(std::function<void(const T&)> done) {
        return [this, done = std::move(done)](const Result<T>& answer) {
            if (!answer) {
                showRefusal(answer.error());
                return;
            }
            accept();
            done(*answer);
        };
    }

signals:
    void submitted();

private:
    void showRefusal(const Error& error);

    Form m_form;
    Banner* m_problem;
    QPushButton* m_save;
};

} // namespace waypost::ui
