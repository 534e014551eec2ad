#pragma once

#include "ui/kit/Banner.h"

#include <QCoreApplication>
#include <QFileDialog>

namespace waypost::ui {

// Asks where to keep some bytes, and writes them there. It deletes itself when it closes.
class SaveDialog : public QFileDialog {
    Q_DECLARE_TR_FUNCTIONS(SaveDialog)

public:
    struct File {
        QString name; // to suggest; it may be users' text
        QString suffix;
        QByteArray bytes;
    };
    using Report = std::function<void(Tone, const QString&)>;

    // `report` hears how the writing went.
    SaveDialog(const File& file, QWidget* parent, Report report);
};

} // namespace waypost::ui
