#include "ui/kit/SaveDialog.h"

#include <QRegularExpression>
#include <QSaveFile>

namespace waypost::ui {

SaveDialog::SaveDialog(const File& file, QWidget* parent, Report report)
    : QFileDialog(parent, tr("Save as %1").arg(file.suffix.toUpper())) {
    static const QRegularExpression unsafe(R"([^\p{L}\p{N}@_.-]+)");
    setAttribute(Qt::WA_DeleteOnClose);
    setAcceptMode(AcceptSave);
    setNameFilter(tr("%1 files (*.%2)").arg(file.suffix.toUpper(), file.suffix));
    setDefaultSuffix(file.suffix);
    selectFile(QString(file.name).replace(unsafe, "-") + u'.' + file.suffix);
    connect(this, &QFileDialog::fileSelected, parent,
            [bytes = file.bytes, report = std::move(report)](const QString& path) {
                QSaveFile out(path);
                // commit() would overlook a failure of its own flush.
                if (out.open(QIODevice::WriteOnly) && out.write(bytes) == bytes.size() && out.flush() &&
                    out.commit())
                    report(Tone::Good, tr("Saved %1").arg(path));
                else
                    report(Tone::Bad, tr("%1 can't be written: %2").arg(path, out.errorString()));
            });
}

} // namespace waypost::ui
