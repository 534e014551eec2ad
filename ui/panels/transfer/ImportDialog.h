#pragma once

#include "server/transfer/ImportJob.h"
#include "ui/kit/Dialog.h"
#include "ui/kit/Form.h"

#include <QComboBox>
#include <QTimer>

namespace waypost::ui {

class ColumnGrid;
class FileField;
class ImportResults;

// Makes a dry run whenever the file or a choice changes, and imports when asked to.
class ImportDialog : public Dialog {
    Q_OBJECT

public:
    ImportDialog(Client& client, QWidget* parent);

    // Stops an import that is running, and otherwise closes.
    void reject() override;

signals:
    // An import has ended, perhaps part of the way.
    void imported();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addChoices();
    void previewSoon();
    void start(bool isDryRun);
    void showProgress();
    void showEnd(const Result<void>& outcome);
    [[nodiscard]] transfer::ImportOptions options(bool isDryRun) const;

    Client& m_client;
    Form m_form;
    QWidget* m_choices;
    FileField* m_file;
    QComboBox* m_dateOrder;
    QLineEdit* m_timeZone;
    QLineEdit* m_encoding;
    ColumnGrid* m_columns;
    ImportResults* m_results;
    QPushButton* m_close;
    QPushButton* m_import;
    QTimer m_typingPause;
    std::unique_ptr<transfer::ImportJob> m_job;
    bool m_isImporting = false;
};

} // namespace waypost::ui
