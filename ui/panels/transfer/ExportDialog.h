#pragma once

#include "server/transfer/ExportJob.h"
#include "ui/kit/Dialog.h"
#include "ui/kit/Form.h"

#include <QComboBox>

namespace waypost::ui {

class Banner;
class FileField;

// Saves the links that a query finds, or all of them, to a file.
class ExportDialog : public Dialog {
    Q_OBJECT

public:
    ExportDialog(Client& client, const api::LinkQuery& query, QWidget* parent);

private:
    void followFormat();
    void askToStart();
    void start();
    void showEnd(const Result<void>& outcome);

    Client& m_client;
    api::LinkQuery m_query;
    Form m_form;
    QWidget* m_choices;
    FileField* m_file;
    QComboBox* m_scope;
    QComboBox* m_format;
    Banner* m_summary;
    QPushButton* m_close;
    QPushButton* m_export;
    std::unique_ptr<transfer::ExportJob> m_job;
};

} // namespace waypost::ui
