#pragma once

#include "ui/kit/Form.h"

#include <QFileDialog>

namespace waypost::ui {

// A file's path, to type or to pick.
class FileField : public QWidget {
    Q_OBJECT

public:
    FileField(Form& form, QFileDialog::AcceptMode mode);

    // Absolute, or empty.
    [[nodiscard]] QString path() const;
    void setPath(const QString& path) { m_path->setText(path); }

signals:
    void changed();

private:
    void browse(QFileDialog::AcceptMode mode);

    QLineEdit* m_path;
};

} // namespace waypost::ui
