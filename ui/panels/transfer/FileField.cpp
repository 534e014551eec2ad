#include "ui/panels/transfer/FileField.h"

#include "ui/kit/Theme.h"

namespace waypost::ui {

FileField::FileField(Form& form, QFileDialog::AcceptMode mode) : m_path(new QLineEdit) {
    QPushButton* browseButton = button("browse", tr("Browse…"));
    auto* line = row(this, spacing::near);
    line->addWidget(form.addTextField("path", tr("File"), m_path), 1);
    line->addWidget(Form::levelWithFields(browseButton));
    setFocusProxy(m_path);
    connect(m_path, &QLineEdit::textChanged, this, &FileField::changed);
    connect(browseButton, &QPushButton::clicked, this, [this, mode] { browse(mode); });
}

QString FileField::path() const {
    const QString typed = m_path->text().trimmed();
    return typed.isEmpty() ? typed
                           : QDir::home().absoluteFilePath(typed.startsWith("~/") ? typed.mid(2) : typed);
}

void FileField::browse(QFileDialog::AcceptMode mode) {
    auto* picker = new QFileDialog(this, {}, path());
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setAcceptMode(mode);
    picker->setFileMode(mode == QFileDialog::AcceptOpen ? QFileDialog::ExistingFile : QFileDialog::AnyFile);
    picker->setOption(QFileDialog::DontConfirmOverwrite); // the export asks, for typed paths too
    picker->setNameFilters({tr("Links (*.csv *.tsv *.txt *.json *.jsonl)"), tr("All files (*)")});
    connect(picker, &QFileDialog::fileSelected, this, &FileField::setPath);
    picker->open();
}

} // namespace waypost::ui
