#include "ui/kit/Form.h"

#include "ui/kit/Theme.h"

namespace waypost::ui {
namespace {

QWidget* captioned(const QString& caption, std::initializer_list<QWidget*> content) {
    auto* block = new QWidget;
    auto* lines = column(block, spacing::tight + 1);
    lines->addWidget(new Label(caption, TextStyle::Caption));
    for (QWidget* widget : content) lines->addWidget(widget);
    lines->addStretch();
    return block;
}

} // namespace

void Form::Field::setError(const QString& text) const {
    error->showText(text);
    editor->setAccessibleDescription(text);
    setLook(editor, text.isEmpty() ? "" : "invalid");
}

QWidget* Form::addField(const QString& name, const QString& caption, QWidget* editor) {
    const Field field{editor, new Label({}, TextStyle::Error, 5)};
    m_fields.insert(name, field);
    editor->setObjectName(name);
    editor->setAccessibleName(caption);
    field.error->setObjectName(name + "_error");
    field.error->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    field.error->setWordWrap(true);
    field.error->hide();

    return captioned(caption, {editor, field.error});
}

QWidget* Form::addTextField(const QString& name, const QString& caption, QLineEdit* editor) {
    QWidget* block = addField(name, caption, editor);
    QObject::connect(editor, &QLineEdit::textChanged, block,
                     [field = m_fields.value(name)] { field.setError({}); });
    return block;
}

QWidget* Form::levelWithFields(QWidget* button) {
    return captioned({}, {button});
}

bool Form::showError(const Error& error) {
    const auto field = m_fields.constFind(error.field);
    if (field == m_fields.cend()) return false;
    field->setError(error.detail);
    field->editor->setFocus();
    return true;
}

void Form::clearErrors() {
    for (const Field& field : std::as_const(m_fields)) field.setError({});
}

} // namespace waypost::ui
