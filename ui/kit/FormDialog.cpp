#include "ui/kit/FormDialog.h"

#include "ui/kit/Banner.h"

namespace waypost::ui {

FormDialog::FormDialog(const QString& name, const QString& heading, const QString& verb, QWidget* parent)
    : Dialog(name, heading, parent), m_problem(new Banner("formProblem")),
      m_save(addButton("save", verb, "primary")) {
    body()->addWidget(m_problem);
    m_save->setDefault(true);
    connect(m_save, &QPushButton::clicked, this, [this] {
        m_problem->hide();
        m_form.clearErrors();
        m_save->setEnabled(false);
        emit submitted();
    });
}

void FormDialog::showRefusal(const Error& error) {
    m_save->setEnabled(true);
    if (!m_form.showError(error)) m_problem->showMessage(Tone::Bad, error.detail);
}

} // namespace waypost::ui
